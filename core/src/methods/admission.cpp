#include "methods/admission.hpp"

#include <algorithm>

namespace varsieve {

bool is_minimal(const Search& search, const Candidate& model) {
  int columns = 1;
  for (const int term : model.terms) columns += search.problem.width(term);
  if (columns == model.fit.df) return true;
  return std::all_of(model.terms.begin(), model.terms.end(), [&](int term) {
    if (holds(search.constraints.kept, term)) return true;
    Subset with = model.terms;
    std::erase_if(with, [&](int other) { return holds(search.constraints.parents[other], term); });
    return search.problem.fit(with).df > search.problem.fit(toggled(with, term)).df;
  });
}

}  // namespace varsieve
