#include "selection/clause.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Text that does not suit the type is passed on as it is, for the option to refuse.
Value typed_setting(const std::string& text, OptionSpec::Type type) {
  using Type = OptionSpec::Type;
  if (type == Type::text) return text;
  if (type == Type::texts) return split_at(text, ',');
  if (type == Type::flag) return parse_truth(text) ? Value(parse_truth(text) == 1) : Value(text);
  List numbers;
  for (const std::string& part : split_at(text, ','))
    numbers.push_back(parse_numeral(part) ? Value(parse_numeral(part)) : Value(part));
  return numbers.size() == 1 ? numbers[0] : Value(numbers);
}

}  // namespace

void Clause::apply_to(OptionSet options) const {
  const std::vector<OptionSpec> specs = options.specs();
  Record values;
  for (const auto& setting : settings) {
    const auto spec = std::find_if(specs.begin(), specs.end(), [&](const OptionSpec& known) {
      return known.name == setting.first;
    });
    values.push_back({setting.first, spec == specs.end()
                                         ? Value(setting.second)
                                         : typed_setting(setting.second, spec->type)});
  }
  options.assign(values, OptionStyle::keyword);
}

std::string Clause::text() const {
  std::string text = word;
  for (const auto& [name, value] : settings) text += concat(" ", name, "=", value);
  return text;
}

std::vector<Clause> parse_clauses(std::string_view text) {
  std::vector<Clause> clauses;
  for (const std::string& word : split_at(text, ' ')) {
    const std::size_t equals = word.find('=');
    if (word.empty()) continue;
    if (equals == std::string::npos) {
      clauses.push_back({word});
      continue;
    }
    if (clauses.empty()) break;
    std::string name = word.substr(0, equals);
    std::replace(name.begin(), name.end(), '-', '_');
    clauses.back().settings.emplace_back(name, word.substr(equals + 1));
  }
  if (!clauses.empty()) return clauses;
  throw InputError(concat("A method starts with its name, as in \"tabu heredity=weak\", but ",
                          quote(text), " does not."));
}

}  // namespace varsieve
