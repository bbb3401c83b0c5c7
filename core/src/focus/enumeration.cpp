#include "focus/enumeration.hpp"

namespace varsieve::fic {

Enumeration::Enumeration(const Scorer& scorer, std::size_t part)
    : scorer_(scorer),
      tableaux_(free_terms(scorer) + 1, scorer.tableau()),
      present_(scorer.terms(), 1),
      size_(scorer.terms()),
      without_(scorer.terms()) {
  const int first = free_terms(scorer);
  for (int place = static_cast<int>(scorer.optional().size()) - 1; place >= first; --place) {
    if ((part >> static_cast<unsigned>(place - first) & 1U) == 0) continue;
    const int term = scorer.optional()[place];
    tableaux_[0].leave_out(tableaux_[0], scorer.start(term), scorer.start(term + 1));
    present_[term] = 0;
    --size_;
  }
}

Subset Enumeration::model() const {
  Subset terms;
  for (int term = 0; term < scorer_.terms(); ++term) {
    if (present_[term] != 0) terms.push_back(term);
  }
  return terms;
}

bool Enumeration::is_hereditary() const {
  const auto has = [&](int term) { return present_[term] != 0; };
  for (int term = scorer_.terms() - 1; term >= 0; --term) {  // Products come last.
    if (has(term) && !scorer_.constraints().supports(term, has)) return false;
  }
  return true;
}

}  // namespace varsieve::fic
