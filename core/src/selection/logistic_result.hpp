#pragma once

#include "selection/choice.hpp"

/// What a logistic result has that a linear one does not.
namespace varsieve {

/// Counts the events, and settles the coefficients where classes are separated or Firth's are
/// wanted.
void finish_logistic(Selection& selection, const Design& design, const Choice& choice,
                     const Options& options, Job& job);

/// Notes it if terms that have no penalty left at `point` separate the classes.
void note_runaway(const Design& design, const PathPoint& point, const PathRequest& request,
                  Job& job);

}  // namespace varsieve
