#pragma once

#include <cstdint>
#include <string_view>

namespace varsieve {

/// One of several parts of replicated work, which can run anywhere and be merged afterwards.
struct Shard {
  /// From 1 to `count`.
  int number = 1;
  int count = 1;

  /// From text such as 3/20. Throws `InputError` at any other.
  static Shard parse(std::string_view text);

  /// Of so many things numbered from 0, it has those from `first` up to `end`.
  std::int64_t first(std::int64_t things) const { return things * (number - 1) / count; }
  std::int64_t end(std::int64_t things) const { return things * number / count; }
};

}  // namespace varsieve
