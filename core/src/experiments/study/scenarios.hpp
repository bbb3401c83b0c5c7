#pragma once

#include <vector>

#include "base/job.hpp"
#include "experiments/study/world.hpp"
#include "varsieve/simulate.hpp"

namespace varsieve {

/// The grid of scenarios that the options ask for.
class Scenarios {
 public:
  /// `design` is the user's own, or empty. Throws `InputError` if a scenario cannot be simulated.
  Scenarios(const StudyOptions& options, const Dataset& design, Job& job);

  /// Without outcomes.
  const std::vector<Study::Scenario>& list() const { return list_; }
  /// The levels of the user's design.
  const Matrix& own_design() const { return own_design_; }
  World world_of(const Study::Scenario& scenario) const;

 private:
  void read_design(const Dataset& design, Job& job);
  void add(Study::Scenario scenario, Job& job);

  StudyOptions options_;
  Matrix own_design_;
  std::vector<std::string> own_names_;
  std::vector<Study::Scenario> list_;
};

}  // namespace varsieve
