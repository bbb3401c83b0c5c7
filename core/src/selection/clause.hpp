#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/option_set.hpp"

/// Methods as users write them in one text, such as "tabu heredity=weak".
namespace varsieve {

/// A bare word, and the NAME=VALUE settings that follow it.
struct Clause {
  std::string word;
  std::vector<std::pair<std::string, std::string>> settings = {};

  /// Throws `InputError` at a setting that `options` does not take.
  void apply_to(OptionSet options) const;
  /// In one spelling, whatever the spacing was.
  std::string text() const;
};

/// Never empty.
std::vector<Clause> parse_clauses(std::string_view text);

}  // namespace varsieve
