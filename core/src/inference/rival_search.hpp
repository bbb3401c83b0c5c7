#pragma once

#include <vector>

#include "inference/contest.hpp"
#include "inference/selector.hpp"
#include "methods/exact/explorer.hpp"

namespace varsieve::selective {

/// A best subset, and all that its tests share.
struct Champion {
  Champion(const Ground& ground, const Settings& settings, Subset model);

  const Constraints& constraints;
  Noise noise;
  Contest contest;
  /// With an estimated noise it is rotated, so that the rows from `rank` hold the full model's
  /// residual and nothing else.
  Basis basis;
  int rank = 0;
  Subset terms;
  /// Its RSS does not change along the direction of any of its terms.
  Contender contender;
  /// The least `Contest::ratio` of any allowed model.
  double least_ratio = 1;
};

struct Rivals {
  std::vector<Subset> models;
  /// False if there were too many to list. These are then the strongest.
  bool complete = true;
};

/// Finds, by branch and bound, the models that beat a champion somewhere on a stretch of a line.
///
/// Let the stretch be c - h to c + h. A rival that wins in it has
///
///     min over t of RSS(t) + k (t - c)^2  <  the RSS to beat + k h^2.
///
/// The left side is a plain RSS, of the data with their parts along the line shrunk by the factor
/// sqrt(k / (1 + k)). So one exact search of those data, against a slightly easier mark, prunes
/// just the nodes whose bounding quadratic loses on the whole stretch, and has all the usual
/// bounds.
///
/// Any k is valid, but no one k suits all rivals. The RSS of one that holds the tested term hardly
/// changes along the line, which calls for a small k. That of one without it is least where the
/// term's coefficient is zero, and a small k would list all that win there, far from the stretch.
/// So the two kinds are searched apart.
class RivalSearch {
 public:
  RivalSearch(const Champion& champion, const Question& question, double budget, Job& job)
      : champion_(champion), question_(question), budget_(budget), job_(job) {}

  /// Among the models that hold the tested term, or among those that do not. The list may have
  /// some that never win. Throws `Unaffordable` or `Halted`.
  Rivals run(bool with_term, Interval stretch, double residual_change);
  /// Allowed models that are one move from the champion: all the smaller, and the best larger ones.
  std::vector<Subset> neighbours() const;
  Contender fit(const Subset& model);

 private:
  /// The k for rivals without the tested term. It is negative if a small one is best.
  double ridge_without_term(Interval stretch, double ratio);
  std::vector<Subset> list(const Search& search, Region root, double bar);
  Basis shrunk(double factor, Place centre) const;
  void spend(double work);

  const Champion& champion_;
  /// Its direction is in the rows of the champion's basis.
  const Question& question_;
  double budget_;
  Job& job_;
  int capacity_ = 1024;
  /// The least curvature that the RSS of a model without the tested term has.
  std::optional<double> least_curvature_;
  Options options_;
  Matrix scratch_;
};

}  // namespace varsieve::selective
