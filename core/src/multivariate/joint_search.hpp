#pragma once

#include <vector>

#include "multivariate/examiner.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

struct JointResult : Examiner::Lists {
  /// The models that a greedy method stood on, one term apart.
  std::vector<Judged> walk = {};
  SearchLog log = {};
  Stop stop = Stop::finished;
  /// Whether every allowed model was judged, or ruled out by a bound.
  bool proved = false;
};

/// Runs the method that the options name.
JointResult search_jointly(Examiner& examiner);

}  // namespace varsieve
