#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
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

/// Lets one verb's options take in those of `select`. Passed to their `describe`, it hands on to
/// `field` each one for which `wanted(group, name)` holds.
template <class Field, class Wanted>
struct Borrowed {
  Field& field;
  Wanted wanted;
  std::string_view title = {};

  std::string_view verb() const { return "select"; }
  void group(const char* name) {
    title = name;
    field.group(name);
  }
  void operator()(const char* name, auto& member, const auto&... rest) {
    if (wanted(title, std::string_view(name))) field(name, member, rest...);
  }
};

/// Declares those options of `selection` that are `wanted`.
template <class Field, class Wanted>
void borrow(auto& selection, Field& field, Wanted wanted) {
  Borrowed<Field, Wanted> borrowed{field, wanted};
  selection.describe(borrowed);
}

inline bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace varsieve
