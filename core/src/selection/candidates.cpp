#include "selection/candidates.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/redundancy.hpp"

namespace varsieve {
namespace {

class Sifter {
 public:
  Sifter(const Design& design, const Options& options, Job& job)
      : design_(design),
        options_(options),
        job_(job),
        main_of_(design.frame().variables.size(), -1),
        has_product_(main_of_.size()),
        removed_(design.terms().size()) {
    for (int t = 0; t < std::ssize(removed_); ++t) {
      const Term& term = design.terms()[t];
      if (term.is_product()) {
        has_product_[term.first] = has_product_[term.second] = true;
      } else {
        main_of_[term.first] = t;
      }
    }
  }

  void remove_redundant(const Basis& basis) {
    const std::vector<int> twin = find_twins(basis);
    // The one that stays of each set of twins is the first that is kept, or else the first.
    std::vector<int> stays = twin;
    for (int t = static_cast<int>(twin.size()) - 1; t >= 0; --t) {
      if (design_.is_kept(t)) stays[twin[t]] = t;
    }
    std::vector<std::string> constant;
    std::vector<std::string> repeats;
    for (int t = 0; t < std::ssize(twin); ++t) {
      if (is_product_of_twin(t)) {
        removed_[t] = true;
      } else if (basis.width(t) == 0) {
        removed_[t] = true;
        constant.push_back(name(t));
      } else if (const int other = stays[twin[t]];
                 other != t && !removed_[other] && is_dispensable(t)) {
        removed_[t] = true;
        repeats.push_back(concat(name(t), " (same as ", name(other), ")"));
      }
    }
    if (!constant.empty())
      job_.note("constant", concat("Set aside as constant: ", in_words(constant), "."));
    if (!repeats.empty()) {
      job_.note("duplicate",
                concat("Set aside as repeating another term, which the data cannot tell it from: ",
                       in_words(repeats), "."));
    }
  }

  Candidates finish() const {
    Candidates candidates;
    Constraints& constraints = candidates.constraints;
    if (options_.heredity != "none") {
      constraints.heredity = options_.heredity == "weak" ? Heredity::weak : Heredity::strong;
    }
    for (int t = 0; t < std::ssize(removed_); ++t) {
      if (!removed_[t]) candidates.terms.push_back(t);
    }
    for (int c = 0; c < std::ssize(candidates.terms); ++c) {
      const Subset& parents =
          constraints.parents.emplace_back(parents_of(candidates.terms[c], candidates.terms));
      if (!design_.is_kept(candidates.terms[c])) continue;
      constraints.kept.push_back(c);
      if (constraints.heredity == Heredity::weak && parents.size() > 1) continue;
      for (const int parent : parents) {
        if (!holds(constraints.kept, parent)) constraints.kept = toggled(constraints.kept, parent);
      }
    }
    return candidates;
  }

  void note_dependencies(const Basis& basis, const std::vector<int>& terms) const {
    std::vector<std::string> parts;
    for (const Dependency& dependency : find_dependencies(basis)) {
      std::vector<std::string> others;
      others.reserve(dependency.on.size());
      for (const int other : dependency.on) others.push_back(name(terms[other]));
      parts.push_back(concat(name(terms[dependency.term]), " (on ", in_words(others, 4), ")"));
    }
    if (parts.empty()) return;
    job_.note("dependent", concat("Linearly dependent, but still candidates: ", in_words(parts, 4),
                                  ". Models that span the same columns tie, and the one with "
                                  "earlier terms is listed first."));
  }

 private:
  std::string name(int term) const { return quote(design_.terms()[term].name); }

  /// With all pairs on offer, the products of a repeated column repeat those of its twin.
  bool is_product_of_twin(int t) const {
    const Term& term = design_.terms()[t];
    const auto is_removed = [&](int variable) {
      return main_of_[variable] >= 0 && removed_[main_of_[variable]];
    };
    const bool generated = term.first == term.second ? options_.squares : options_.interactions;
    return term.is_product() && generated && !design_.is_kept(t) &&
           (is_removed(term.first) || is_removed(term.second));
  }

  /// Under heredity twins differ in what they need and allow, unless they have the same products.
  bool is_dispensable(int t) const {
    const Term& term = design_.terms()[t];
    const bool only_generated = options_.interaction.empty() && options_.square.empty();
    return options_.heredity == "none" ||
           (!term.is_product() && (only_generated || !has_product_[term.first]));
  }

  /// As positions in `candidates`.
  Subset parents_of(int t, const std::vector<int>& candidates) const {
    const Term& term = design_.terms()[t];
    Subset parents;
    if (!term.is_product() || options_.heredity == "none") return parents;
    for (const int main : {main_of_[term.first], main_of_[term.second]}) {
      if (main < 0 || removed_[main]) continue;
      const auto place =
          std::lower_bound(candidates.begin(), candidates.end(), main) - candidates.begin();
      if (parents.empty() || parents[0] != place) parents.push_back(static_cast<int>(place));
    }
    return parents;
  }

  const Design& design_;
  const Options& options_;
  Job& job_;
  /// For each variable.
  std::vector<int> main_of_;
  std::vector<bool> has_product_;
  /// For each term.
  std::vector<bool> removed_;
};

}  // namespace

Candidates choose_candidates(const Design& design, Basis& basis, const Options& options, Job& job) {
  Sifter sifter(design, options, job);
  sifter.remove_redundant(basis);
  Candidates candidates = sifter.finish();
  basis.retain(candidates.terms);
  // With few rows dependence is no news, and with many that are not compressed it is slow to find.
  constexpr double most_work = 1e9;
  const bool tall = design.is_binomial()
                        ? basis.columns() < design.rows() &&
                              std::pow(basis.columns(), 2) * design.rows() < most_work
                        : basis.compressed;
  if (tall && !basis.full_rank) sifter.note_dependencies(basis, candidates.terms);
  return candidates;
}

}  // namespace varsieve
