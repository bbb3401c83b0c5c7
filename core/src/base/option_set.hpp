#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "varsieve/api.hpp"
#include "varsieve/option_rules.hpp"

namespace varsieve {

/// The members of an options struct, reached by name through its `describe`.
class OptionSet {
 public:
  /// `options` must outlive the set.
  explicit OptionSet(auto& options, std::string_view verb = {}) : verb_(verb) {
    options.describe(*this);
  }

  /// Throws `InputError` at an unknown name, or a value of the wrong type or outside its rule.
  void assign(const Record& values, OptionStyle style);
  void check(OptionStyle style) const;
  /// The present values are given as the defaults.
  std::vector<OptionSpec> specs() const;
  /// The present values, as `assign` takes them.
  Record values() const;

  // What `describe` calls.
  std::string_view verb() const { return verb_; }
  void group(const char* title) { group_ = title; }
  void operator()(const char* name, auto& member, const char* help) {
    entries_.push_back({name, &member, {}, group_, help});
  }
  void operator()(const char* name, auto& member, auto rule, const char* help) {
    entries_.push_back({name, &member, std::move(rule), group_, help});
  }

 private:
  struct Entry {
    const char* name;
    std::variant<bool*, int*, double*, std::string*, std::optional<int>*, std::optional<double>*,
                 std::optional<std::string>*, std::vector<double>*, std::vector<std::string>*>
        member;
    std::variant<std::monostate, AtLeast, Between, OneOf> rule;
    const char* group;
    const char* help;

    Value value() const;
  };

  std::string_view verb_;
  std::vector<Entry> entries_;
  const char* group_ = "";
};

}  // namespace varsieve
