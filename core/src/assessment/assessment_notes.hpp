#pragma once

#include "assessment/trial.hpp"

namespace varsieve {

/// Notes what went otherwise than planned in the resamples. Throws `InputError` if a procedure
/// could be fitted to too few of them for the result to be its own.
void note_trial(const Assessment& assessment, const std::vector<Procedure>& procedures,
                const Trial& trial, Job& job);

/// Notes the procedures that predict no better than the intercept alone.
void note_findings(const Assessment& assessment, Job& job);

}  // namespace varsieve
