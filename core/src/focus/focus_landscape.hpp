#pragma once

#include <functional>

#include "focus/omission.hpp"
#include "methods/stochastic/landscape.hpp"

namespace varsieve::fic {

/// Any score of an omission, for the stochastic searches. A move is a sweep of the tableau.
class FocusLandscape final : public Landscape {
 public:
  FocusLandscape(const Scorer& scorer, std::function<double(const Omission&)> score)
      : Landscape(scorer.constraints(), scorer.terms()),
        scorer_(scorer),
        score_(std::move(score)),
        tableau_(0, 0) {}

  double work() const override { return work_; }
  /// Models hold most of the terms, so there are many swaps, and no quick scan of them.
  bool has_costly_scores() const override { return true; }
  const Omission& omission() const { return tableau_.omission; }

 private:
  Subset reset(const Subset& terms) override {
    tableau_ = scorer_.tableau();
    flip(scorer_.absent_from(terms));
    return terms;
  }

  void flip(std::span<const int> flips) override {
    for (const int column : scorer_.columns_of(flips)) {
      tableau_.sweep(column);
      work_ += static_cast<double>(tableau_.cells.size()) / 4 + 10.0 * tableau_.columns;
    }
  }

  double evaluate(std::span<const int> flips, int /*size*/) override {
    columns_.clear();
    for (const int term : flips) {
      for (int j = scorer_.start(term); j < scorer_.start(term + 1); ++j) columns_.push_back(j);
    }
    const auto count = static_cast<double>(columns_.size());
    work_ += 150 + count * (count + 2) * (tableau_.border + count / 3) / 2;
    return score_(tableau_.after(columns_, scratch_));
  }

  const Scorer& scorer_;
  std::function<double(const Omission&)> score_;
  Tableau tableau_;
  Tableau scratch_{0, 0};
  std::vector<int> columns_;
  double work_ = 0;
};

}  // namespace varsieve::fic
