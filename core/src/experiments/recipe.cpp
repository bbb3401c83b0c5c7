#include "experiments/recipe.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "experiments/cells.hpp"
#include "selection/resolve_options.hpp"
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

/// Options of `select` that would change the data or the candidates, or make a result depend on
/// the clock.
void refuse_fixed_options(const Clause& clause) {
  constexpr std::array fixed_options{
      "y",       "method", "family",       "weights",     "log",     "categorical",
      "squares", "square", "interactions", "interaction", "threads", "time_limit"};
  for (const auto& [name, value] : clause.settings) {
    if (std::count(fixed_options.begin(), fixed_options.end(), name) > 0)
      throw InputError(concat("The option ", quote(name), " cannot be set within a method."));
  }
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

Recipe::Recipe(const Clause& clause, const Options& shared) : name(clause.text()), options(shared) {
  std::vector<std::string> known = method_names("select");
  known.emplace_back("r2");
  if (std::count(known.begin(), known.end(), clause.word) == 0) {
    throw InputError(concat("There is no method ", quote(clause.word), ".",
                            suggestion(clause.word, known), " The methods are ",
                            in_words(known, known.size()), ", and group in a simulation."));
  }
  try {
    if (clause.word == "r2") {
      clause.apply_to(OptionSet(rule.emplace()));
      return;
    }
    refuse_fixed_options(clause);
    options.method = clause.word;
    options.top = 1;
    clause.apply_to(OptionSet(options, "select"));
    options = resolve_options(options, "select", OptionStyle::keyword);
  } catch (const InputError& error) {
    throw InputError(concat("In the method ", quote(name), ": ", error.what()));
  }
}

}  // namespace varsieve
