#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphical/precision_fit.hpp"
#include "multivariate/projection.hpp"

namespace varsieve {

/// What a criterion says of one model. Smaller scores are better.
struct Verdict {
  /// Infinite for a model that the criterion cannot judge.
  double score = infinity;
  /// What a greedy search follows. It is the score, except that HGIC2 is guided by HGIC1.
  double guide = infinity;
  /// Of all responses together.
  double rss = 0;
  /// The graphical lasso of the residuals, if the criterion has one.
  std::shared_ptr<const PrecisionFit> fit = {};
  /// A response that the model, or the model and other responses, leave nothing of.
  std::optional<int> exhausted = {};
  bool converged = true;
  /// In units of about a nanosecond, but counted so that it repeats.
  double work = 0;
};

/// The settings of a criterion for many responses.
struct JointRule {
  /// `hgic1`, `hgic2`, `cp`, or a criterion that differs from GIC only in its charge.
  std::string name;
  /// The graphical lasso's. Without one, the likelihood is the classical one.
  double penalty = 0;
  /// For each column of the model matrix.
  double charge = 0;
  /// Models with more columns than this score infinity.
  int max_rank = 0;
};

/// Scores models by a misfit plus a charge for each column. Threads may share it.
class JointCriterion {
 public:
  /// Cp needs `full`, the model with every term, and its residuals must have full rank.
  JointCriterion(const JointData& data, JointRule rule, const Projection* full = nullptr);

  const JointRule& rule() const { return rule_; }
  bool is_penalized() const { return rule_.penalty > 0; }

  /// `start`, which may be null, and `tolerance` are for the graphical lasso.
  Verdict judge(const Projection& model, const PrecisionFit* start, double tolerance,
                Job& job) const;
  /// No part of `model` has a smaller misfit than this. Penalised criteria have no such bound,
  /// since their penalty is on a scale that changes with the model.
  double least_misfit(const Projection& model, Job& job) const;
  /// The estimated inverse of the residuals' correlations, for a model that has a finite verdict.
  std::vector<SparseColumn> precision(const Projection& model, const Verdict& verdict,
                                      Job& job) const;
  /// The M for which a unit column, with products g with the unit residuals, lowers the misfit by
  /// about n g'Mg.
  std::vector<SparseColumn> metric(const Projection& model, const Verdict& verdict, Job& job) const;

 private:
  /// Sets all but the charge, the RSS and the work common to all criteria.
  Verdict misfit(const Projection& model, const PrecisionFit* start, double tolerance,
                 Job& job) const;
  Matrix cp_metric(const Projection& model) const;

  const JointData& data_;
  JointRule rule_;
  /// For Cp: the full model's estimate of the precision of the unit responses, over n.
  Matrix full_precision_;
};

/// A response that `model` fits exactly or, with `jointly`, fits exactly with earlier responses.
std::optional<int> exhausted_response(const Projection& model, bool jointly);

}  // namespace varsieve
