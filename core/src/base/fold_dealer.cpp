#include "base/fold_dealer.hpp"

#include <cstdint>
#include <numeric>
#include <utility>

namespace varsieve {
namespace {

/// One step of SplitMix64 (Steele, Lea and Flood, 2014), which costs nothing to seed.
std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9E37'79B9'7F4A'7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EB;
  return bits ^ (bits >> 31);
}

}  // namespace

std::vector<int> deal_rows(std::size_t first, std::size_t count, int folds, int seed, int repeat) {
  std::uint64_t key = static_cast<std::uint64_t>(seed) << 32U | static_cast<std::uint64_t>(repeat);
  key = split_mix(key);
  const std::size_t skipped = first % folds;
  std::vector<int> dealt;
  for (std::uint64_t run = first / folds; dealt.size() < skipped + count; ++run) {
    std::uint64_t state = key + run;
    state = split_mix(state);
    const auto order = dealt.insert(dealt.end(), folds, 0);
    std::iota(order, dealt.end(), 0);
    for (int i = folds - 1; i > 0; --i) std::swap(order[i], order[split_mix(state) % (i + 1)]);
  }
  return {dealt.data() + skipped, dealt.data() + skipped + count};
}

}  // namespace varsieve
