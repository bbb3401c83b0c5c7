#pragma once

#include "model/constraints.hpp"
#include "multivariate/joint_criterion.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

struct JointSettings {
  JointCriterion criterion;
  /// Whether the limit on size is ours, set to keep the model from saturating.
  bool limited = false;
};

/// Works out the criterion that the options ask for, and sets the limits on size in `constraints`.
/// Throws `InputError` if it does not exist for these data.
JointSettings choose_joint_settings(const JointData& data, Constraints& constraints,
                                    const Options& options, Job& job);

/// Whether a model is so large that noise alone would pay HGIC's default charge for another column.
bool is_crowded(int rank, int observations);

}  // namespace varsieve
