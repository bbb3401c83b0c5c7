#pragma once

#include "base/job.hpp"
#include "varsieve/report.hpp"

/// What a report says plainly, as notes, so that no one has to read it out of a table.
namespace varsieve {

void note_close_rivals(const Selection& selection, Job& job);
/// `options` are those of the selection.
void note_giveaway(const Dataset& data, const Selection& selection, const Options& options,
                   const Context& context, Job& job);
void note_untried_pairs(const Report& report, const Options& options, Job& job);

}  // namespace varsieve
