#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "methods/stochastic/landscape.hpp"
#include "multivariate/joint_criterion.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

struct Judged {
  Subset terms;
  Verdict verdict;
};

/// What every search for many responses works through. It judges models, several at a time, and
/// keeps the best that the constraints allow.
class Examiner {
 public:
  /// Searches need criteria to about 0.01. Proofs get more, and what is reported all its digits.
  static constexpr double search_tolerance = 1e-5;
  static constexpr double proof_tolerance = 1e-7;
  static constexpr double report_tolerance = 1e-10;

  Examiner(const JointData& data, const JointCriterion& criterion, const Constraints& constraints,
           const Options& options, Job& job);

  const JointData& data;
  const JointCriterion& criterion;
  const Constraints& constraints;
  const Options& options;
  Job& job;

  /// Judges `model(0)` to `model(count - 1)` side by side, each from `start`, and remembers them.
  std::vector<Judged> examine(std::size_t count,
                              const std::function<Projection(std::size_t)>& model,
                              const Verdict& start);
  /// Judges those of `models` that are not yet known, likewise, and returns the last or `start`.
  Verdict learn(std::span<const Subset> models, Verdict start);
  /// Judges models that will not come up again, closely enough for a proof.
  void examine_once(std::span<const Subset> models);
  /// Without its fit. Null unless it has been examined.
  const Verdict* known(const Subset& terms) const;

  /// The score that a model of this size has to beat to be listed.
  double ceiling(int size) const;
  /// The best so far, with its fit. Its score is infinite if there is none.
  const Judged& best() const { return best_; }
  /// The allowed model with the least guide so far.
  const Subset& best_guided() const { return best_guided_.terms; }
  double work() const { return work_; }
  int models_judged() const { return judged_; }
  double work_per_model() const { return judged_ == 0 ? 0 : work_ / judged_; }
  /// The responses on account of which a model could not be judged.
  const std::set<int>& exhausted() const { return exhausted_; }

  struct Lists {
    /// Best first. Only the first has a fit.
    std::vector<Judged> top;
    std::vector<Judged> by_size;
  };
  /// Judges the finalists again, to all their digits unless the job has stopped.
  Lists finish();

 private:
  std::vector<Judged> judge(std::size_t count, const std::function<Projection(std::size_t)>& model,
                            const Verdict& start, double tolerance);
  void offer(const Judged& model);
  std::vector<Judged> finalists(const Hall& hall, int wanted);

  Hall top_;
  std::vector<Hall> by_size_;
  Judged best_;
  Judged best_guided_;
  std::map<Subset, Verdict> known_;
  /// The models that have been judged to all their digits.
  std::set<Subset> settled_;
  bool best_is_settled_ = false;
  std::set<int> exhausted_;
  double work_ = 0;
  int judged_ = 0;
};

}  // namespace varsieve
