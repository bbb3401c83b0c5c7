#include "selection/twins_note.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "numeric/gram_factor.hpp"

namespace varsieve {

void note_twins(const Design& design, WorkingSet& set, const Subset& terms, Job& job) {
  // Twins are equally correlated with the response, so few pairs need a closer look.
  const std::vector<double>& cross = set.predictors().cross();
  const double window = 1e-9 * std::sqrt(set.predictors().null_loss());
  std::vector<std::pair<double, int>> chosen;
  for (const int term : terms) {
    if (design.width(term) == 1)
      chosen.emplace_back(std::abs(cross[design.first_column(term)]), term);
  }
  std::sort(chosen.begin(), chosen.end());
  std::vector<std::string> repeats;
  for (int term = 0; term < design.response(); ++term) {
    if (design.width(term) > 1) continue;
    const int column = design.first_column(term);
    auto other = std::lower_bound(chosen.begin(), chosen.end(),
                                  std::pair(std::abs(cross[column]) - window, 0));
    for (; other != chosen.end() && other->first <= std::abs(cross[column]) + window; ++other) {
      const int twin = design.first_column(other->second);
      if (holds(terms, term) && term <= other->second) continue;
      if (!set.hold(std::array{set.blocks().of(column), set.blocks().of(twin)})) break;
      const auto product = [&](int a, int b) {
        return set.products(set.position(a))[set.position(b)];
      };
      const double squares = product(column, column) * product(twin, twin);
      if (!(squares - std::pow(product(column, twin), 2) < GramFactor::least_pivot * squares))
        continue;
      repeats.push_back(concat(quote(design.terms()[term].name), " (same as ",
                               quote(design.terms()[other->second].name), ")"));
      break;
    }
  }
  if (!repeats.empty())
    job.note("duplicate",
             concat("The data cannot tell these from a selected term: ", in_words(repeats), "."));
}

}  // namespace varsieve
