#include "experiments/stream.hpp"

#include <array>

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include "tuning/cross_validation.hpp"

namespace varsieve {

Stream::Stream(Use use, std::initializer_list<std::uint64_t> keys) {
  std::vector<std::uint32_t> words{static_cast<std::uint32_t>(use)};
  for (const std::uint64_t key : keys)
    words.insert(words.end(), {std::uint32_t(key), std::uint32_t(key >> 32U)});
  std::array<std::uint32_t, 2> seed{};  // Filling the engine's whole state this way is slow.
  std::seed_seq(words.begin(), words.end()).generate(seed.begin(), seed.end());
  engine_.seed(std::uint64_t{seed[0]} << 32U | seed[1]);
}

bool Stream::chance(double probability) {
  return boost::random::uniform_01<double>()(engine_) < probability;
}

double Stream::normal() {
  return boost::random::normal_distribution<double>()(engine_);
}

std::vector<int> Stream::order(int count) {
  return shuffled(count, engine_);
}

}  // namespace varsieve
