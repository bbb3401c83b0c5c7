#include "methods/stochastic/landscapes.hpp"

#include <array>
#include <cmath>
#include <map>

namespace varsieve {
namespace {

class CriterionLandscape final : public Landscape {
 public:
  explicit CriterionLandscape(const Search& search)
      : Landscape(search.constraints, search.problem.terms()),
        criterion_(search.criterion),
        costly_(search.problem.has_costly_fits()),
        state_(search.problem.make_flip_state()),
        fits_(terms()) {}

  double work() const override { return state_->work() + overhead(); }
  bool has_costly_scores() const override { return costly_; }

 private:
  Subset reset(const Subset& terms) override {
    Subset held = constraints().kept;
    state_->reset(held);
    for (const int& term : terms) {
      if (holds(held, term) || std::isinf(state_->after({&term, 1}).loss)) continue;
      state_->flip({&term, 1});
      held = toggled(std::move(held), term);
    }
    return held;
  }
  void flip(std::span<const int> flips) override { state_->flip(flips); }
  double evaluate(std::span<const int> flips, int size) override {
    return criterion_.score(state_->after(flips), size);
  }

  /// Compares losses, so that most terms need no logarithm.
  bool scan_quickly(std::span<const int> flips, int size, const Partners& partners,
                    const double& ceiling, const Visitor& visit) override {
    state_->after_each(flips, fits_);
    std::array<int, 2> known_df{};
    std::array<double, 2> limits{};
    std::vector<std::pair<double, int>> bounds;
    for (int term = partners.first; (term = pass_over(term, {limits[0], known_df[0]})) < terms();
         ++term) {
      const int leaves = has(term) ? 1 : 0;
      const int after = size + 1 - 2 * leaves;
      const Fit fit = fits_[term];
      if (std::exchange(known_df[leaves], fit.df) != fit.df) {
        const bool allowed = after >= constraints().min_size && after <= constraints().max_size;
        limits[leaves] = allowed ? criterion_.loss_at(ceiling, fit.df, after) : -infinity;
      }
      if (!(fit.loss < limits[leaves]) || !is_plain_partner(term, flips, partners)) continue;
      const double score = criterion_.score(fit, after);
      const double before = ceiling;
      if (costly_) bounds.emplace_back(score, term);
      if (!costly_ && score < ceiling) visit(term, score);
      if (ceiling != before) known_df = {};
    }
    if (costly_) refine(flips, std::move(bounds), ceiling, visit);
    return true;
  }

  /// The first term from `term` on that is not an addition of the rank of `limit` and no better.
  int pass_over(int term, Fit limit) const {
    const int end = terms();
    while (term < end && fits_[term].loss >= limit.loss && fits_[term].df == limit.df && !has(term))
      ++term;
    return term;
  }

  /// The most promising first, so that the ceiling soon rules out the rest.
  void refine(std::span<const int> flips, std::vector<std::pair<double, int>> bounds,
              const double& ceiling, const Visitor& visit) {
    std::sort(bounds.begin(), bounds.end());
    std::vector<int> move(flips.begin(), flips.end());
    move.push_back(0);
    for (const auto& [bound, term] : bounds) {
      if (!(bound < ceiling)) return;
      move.back() = term;
      if (const double score = evaluate(move, size_after(move)); score < ceiling)
        visit(term, score);
    }
  }

  const Criterion& criterion_;
  bool costly_;
  std::unique_ptr<FlipState> state_;
  std::vector<Fit> fits_;
};

class ObjectiveLandscape final : public Landscape {
 public:
  ObjectiveLandscape(const Constraints& constraints, int terms,
                     std::function<double(const Subset&)> objective)
      : Landscape(constraints, terms), objective_(std::move(objective)) {}

  /// The cost of a call is unknown, so each counts as a few microseconds.
  double work() const override {
    return 3000 * static_cast<double>(known_.size()) + 300 * scored();
  }

 private:
  Subset reset(const Subset& terms) override { return terms_ = terms; }
  void flip(std::span<const int> flips) override { terms_ = flipped(flips); }

  double evaluate(std::span<const int> flips, int /*size*/) override {
    Subset terms = flipped(flips);
    if (const auto found = known_.find(terms); found != known_.end()) return found->second;
    const double value = objective_(terms);
    return known_[std::move(terms)] = std::isnan(value) ? infinity : value;
  }

  Subset flipped(std::span<const int> flips) const {
    Subset terms = terms_;
    for (const int term : flips) terms = toggled(std::move(terms), term);
    return terms;
  }

  std::function<double(const Subset&)> objective_;
  Subset terms_;
  std::map<Subset, double> known_;
};

}  // namespace

std::unique_ptr<Landscape> make_landscape(const Search& search) {
  return std::make_unique<CriterionLandscape>(search);
}

std::unique_ptr<Landscape> make_landscape(const Constraints& constraints, int terms,
                                          std::function<double(const Subset&)> objective) {
  return std::make_unique<ObjectiveLandscape>(constraints, terms, std::move(objective));
}

}  // namespace varsieve
