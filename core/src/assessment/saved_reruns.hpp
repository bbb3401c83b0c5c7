#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "assessment/procedures.hpp"
#include "assessment/rerun.hpp"
#include "base/saved_settings.hpp"

namespace varsieve {

/// What the procedures made of some resamples, fitted here or elsewhere. Scoring them again costs
/// little, and gives the numbers of one run.
class SavedReruns {
 public:
  /// `procedures` must outlive this.
  SavedReruns(const std::vector<Procedure>& procedures, const Dataset& data,
              AssessmentOptions options);

  /// Throws `InputError` if `saved` is of other data or options.
  void absorb(const Value& saved);
  Value to_value() const;

  /// One for each procedure, or null. Resamples are numbered through all the repeats.
  const std::vector<Rerun>* find(std::int64_t resample) const;
  void add(std::int64_t resample, std::vector<Rerun> reruns);

 private:
  const std::vector<Procedure>& procedures_;
  /// All that a resample depends on, besides its number.
  SavedSettings settings_;
  std::map<std::int64_t, std::vector<Rerun>> reruns_;
};

}  // namespace varsieve
