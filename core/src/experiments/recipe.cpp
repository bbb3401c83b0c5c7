#include "experiments/recipe.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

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
