#pragma once

#include <initializer_list>
#include <string>
#include <vector>

/// Rules on the value of an option. An options struct declares each member once, in `describe`:
///
///     field("top", top, AtLeast{1}, "How many of the best models to list.");
///
/// Checks, flags, help and the signatures in Python and R all come from that line.
namespace varsieve {

struct AtLeast {
  double least;
};

/// Both ends are allowed.
struct Between {
  double least;
  double most;
};

struct OneOf {
  OneOf(std::initializer_list<std::string> names) : choices(names) {}
  explicit OneOf(std::vector<std::string> names) : choices(std::move(names)) {}

  std::vector<std::string> choices;
};

}  // namespace varsieve
