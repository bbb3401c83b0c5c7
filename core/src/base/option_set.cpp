#include "base/option_set.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

using Type = OptionSpec::Type;

/// How one C++ type is named in the schema and read from a value.
template <class T>
struct Kind;

template <>
struct Kind<bool> {
  static constexpr Type type = Type::flag;
  static bool read(const Value& value) { return value.flag(); }
};

template <>
struct Kind<int> {
  static constexpr Type type = Type::integer;
  static int read(const Value& value) {
    const std::int64_t number = value.integer();
    if (number == static_cast<int>(number)) return static_cast<int>(number);
    throw InputError(
        concat(number, " is past the limit of ", std::numeric_limits<int>::max(), "."));
  }
};

template <>
struct Kind<double> {
  static constexpr Type type = Type::number;
  static double read(const Value& value) { return value.number(); }
};

template <>
struct Kind<std::string> {
  static constexpr Type type = Type::text;
  static std::string read(const Value& value) { return value.text(); }
};

template <>
struct Kind<std::vector<double>> {
  static constexpr Type type = Type::numbers;
  static std::vector<double> read(const Value& value) { return value.numbers(); }
};

template <>
struct Kind<std::vector<std::string>> {
  static constexpr Type type = Type::texts;
  static std::vector<std::string> read(const Value& value) { return value.texts(); }
};

template <class T>
struct Kind<std::optional<T>> : Kind<T> {};

/// The option's name alone, as this caller writes it.
std::string label(OptionStyle style, std::string_view name) {
  return style == OptionStyle::shell ? spell_option(style, name) : std::string(name);
}

/// Each of these says how a value breaks a rule, or returns nothing.
std::string breach(std::monostate /*no rule*/, const Value& /*value*/) {
  return "";
}

std::string breach(Between rule, const Value& value) {
  const double number = value.number();
  if (std::isfinite(number) && number >= rule.least && number <= rule.most) return "";
  const std::string range =
      std::isinf(rule.most) ? concat(shortest(rule.least), " or more")
                            : concat("from ", shortest(rule.least), " to ", shortest(rule.most));
  return concat("must be a number ", std::isinf(rule.most) ? "of " : "", range, ", not ",
                shortest(number), ".");
}

std::string breach(AtLeast rule, const Value& value) {
  return breach(Between{rule.least, infinity}, value);
}

std::string breach(const OneOf& rule, const Value& value) {
  if (std::count(rule.choices.begin(), rule.choices.end(), value.text()) > 0) return "";
  return concat("cannot be ", quote(value.text()), ".", suggestion(value.text(), rule.choices),
                " The choices are ", in_words(rule.choices, rule.choices.size()), ".");
}

}  // namespace

Value OptionSet::Entry::value() const {
  return std::visit([](const auto* held) { return Value(*held); }, member);
}

void OptionSet::assign(const Record& values, OptionStyle style) {
  for (const Field& field : values) {
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& known) { return known.name == field.name; });
    if (entry == entries_.end()) {
      std::vector<std::string> names;
      for (const Entry& known : entries_) names.emplace_back(known.name);
      throw InputError(
          concat("There is no option ", quote(field.name), ".", suggestion(field.name, names)));
    }
    if (field.value.is_null()) continue;
    try {
      std::visit([&]<class T>(T* member) { *member = Kind<T>::read(field.value); }, entry->member);
    } catch (const InputError& error) {
      throw InputError(concat(label(style, field.name), ": ", error.what()));
    }
  }
  check(style);
}

void OptionSet::check(OptionStyle style) const {
  for (const Entry& entry : entries_) {
    if (std::holds_alternative<std::monostate>(entry.rule)) continue;
    for (const Value& item : entry.value().items()) {
      const std::string fault =
          std::visit([&](const auto& rule) { return breach(rule, item); }, entry.rule);
      if (!fault.empty()) throw InputError(concat(label(style, entry.name), " ", fault));
    }
  }
}

Record OptionSet::values() const {
  Record values;
  for (const Entry& entry : entries_) values.push_back({entry.name, entry.value()});
  return values;
}

std::vector<OptionSpec> OptionSet::specs() const {
  std::vector<OptionSpec> specs;
  for (const Entry& entry : entries_) {
    const Type type = std::visit([]<class T>(T*) { return Kind<T>::type; }, entry.member);
    const auto* one_of = std::get_if<OneOf>(&entry.rule);
    specs.push_back({entry.name, type, entry.value().items().empty() ? Value() : entry.value(),
                     one_of != nullptr ? one_of->choices : std::vector<std::string>(), entry.group,
                     entry.help});
  }
  return specs;
}

}  // namespace varsieve
