#pragma once

#include <vector>

#include "experiments/study/conclusion.hpp"
#include "experiments/study/world.hpp"
#include "varsieve/simulate.hpp"

namespace varsieve {

/// The sums of the measures of one method in one scenario, and which replicates they cover. Every
/// sum is exact, so the order in which replicates and tallies are added makes no difference.
class Tally {
 public:
  Tally();
  /// Throws `InputError` unless `saved` came from `to_value`.
  static Tally from_value(const Value& saved);
  Record to_value() const;

  bool has(int replicate) const { return replicate < std::ssize(done_) && done_[replicate]; }
  void add(int replicate, const World& world, const TrueEffects& truth,
           const Conclusion& conclusion);
  /// Throws `InputError` if the two share some replicates, and each has others too.
  void merge(const Tally& other);

  Study::Outcome outcome(std::string method) const;

 private:
  int count() const;
  void mark(int replicate);
  Study::Mean mean(int measure) const;
  Study::Measures measures(int first) const;

  std::vector<bool> done_;
  std::vector<double> sums_;
  std::vector<double> squares_;
};

}  // namespace varsieve
