#pragma once

#include <numeric>
#include <vector>

namespace varsieve {

/// So many whole numbers, counting up from `first`.
inline std::vector<int> sequence(int count, int first = 0) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

}  // namespace varsieve
