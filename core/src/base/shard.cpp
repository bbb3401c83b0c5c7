#include "varsieve/shard.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {

Shard Shard::parse(std::string_view text) {
  const auto whole = [](std::string_view digits) {
    int value = 0;
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
  };
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{whole(text.substr(0, slash)),
                    whole(text.substr(std::min(slash + 1, text.size())))};
  if (shard.number >= 1 && shard.number <= shard.count && shard.count <= int{limits::resamples})
    return shard;
  throw InputError(concat("A shard is written I/N, with I from 1 to N and N up to ",
                          limits::resamples, ", not ", quote(text), "."));
}

}  // namespace varsieve
