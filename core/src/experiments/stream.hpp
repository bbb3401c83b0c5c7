#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace varsieve {

/// Random numbers that are the same on every platform, unlike the standard distributions.
class Stream {
 public:
  enum class Use { search, run_order, grouping, truth, errors, stage_errors, known_signs };

  /// Streams that differ in their use or in any key are independent.
  Stream(Use use, std::initializer_list<std::uint64_t> keys);

  /// From 0 to `count - 1`.
  int below(int count) { return static_cast<int>(engine_() % count); }
  double sign() { return engine_() % 2 == 0 ? 1 : -1; }
  bool chance(double probability);
  double normal();
  std::vector<int> order(int count);

 private:
  std::mt19937_64 engine_;
};

}  // namespace varsieve
