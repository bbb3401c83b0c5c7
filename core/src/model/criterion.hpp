#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/subset.hpp"

namespace varsieve {

/// What a criterion may know beyond the model that it scores.
struct CriterionInputs {
  double rows = 0;
  int candidates = 0;
  /// Models with more coefficients score infinity. Less than `rows`.
  int max_df = 0;
  /// The loss of the intercept alone.
  double null_loss = 0;
  /// The error variance, for Cp.
  double variance = 0;
  /// GIC's charge for each coefficient.
  double penalty = 0;
  /// EBIC's weight.
  double gamma = 1;
  /// A model with a loss this small and terms for over half the rows fits by chance, and scores
  /// infinity. Negative if there is no such rule.
  double saturated_loss = -1;
  /// Whether any other model ranks before the empty one.
  bool empty_last = false;
  /// Whether the loss is a deviance, and so is itself the measure of misfit.
  bool deviance = false;
  /// Further terms, which a pre-screen removed, for EBIC to charge for.
  int screened = 0;
  /// What EBICc adds to EBIC at each size. The last serves all larger sizes.
  std::vector<double> surcharges = {};
};

struct CriterionFormula;

/// Every criterion ranks models by a *score*: a measure of misfit plus a charge for size. Searches
/// use the score and its inverse, and know nothing else about the criterion.
class Criterion {
 public:
  Criterion(std::string_view name, const CriterionInputs& inputs);

  /// Smaller is better. Infinite for a model too large for the criterion to judge.
  double score(Fit fit, int terms) const { return score(fit.loss, fit.df, terms); }
  /// For a shrunken fit, whose degrees of freedom need not be whole.
  double score(double loss, double df, int terms) const;
  /// The part of the score that is for size.
  double charge(double df, int terms) const;
  /// The loss at which a model of this size has `score`.
  double loss_at(double score, int df, int terms) const;
  /// The most coefficients that a fall in loss from `high` to `low` can pay for.
  double worth(double high, double low) const;
  /// The criterion's usual value, for a score.
  double value(double score) const;

  /// Whether `a` ranks before `b`. Ties go to fewer terms, and then to earlier terms.
  bool prefers(const Candidate& a, const Candidate& b) const;

 private:
  const CriterionFormula* formula_;
  CriterionInputs inputs_;
  /// What the loss is divided by to give the misfit. Zero if that is n log(RSS / n).
  double scale_;
};

/// Whether it is one of the two high-dimensional criteria for many responses.
inline bool is_hgic(std::string_view name) {
  return name.starts_with("hgic");
}

/// What GIC charges for a coefficient, unless the user says.
double default_gic_charge(double rows, int candidates);

/// How a criterion is written for people: `BIC` for `bic`.
std::string criterion_label(std::string_view name);

}  // namespace varsieve
