#pragma once

#include <functional>
#include <memory>

#include "logistic/logistic_predictors.hpp"
#include "methods/penalized/solver.hpp"

namespace varsieve {

/// Penalised logistic regression, as a series of penalised least-squares problems. A concave
/// penalty is replaced by its tangent in each. The Hessian is costly, so it serves step after step,
/// and is renewed only once the steps that it has wasted would have paid for that.
class ProximalNewton final : public Solver {
 public:
  using MakeSolver = std::function<std::unique_ptr<Solver>()>;

  ProximalNewton(WorkingSet& set, LogisticPredictors& predictors, MakeSolver make_solver, Job& job)
      : set_(set),
        predictors_(predictors),
        make_solver_(std::move(make_solver)),
        solver_(make_solver_()),
        job_(job) {}

  void solve(PenalizedFit& fit) override;
  void begin_level() override;
  void describe(const WorkingSet& set, const PenalizedFit& fit, PathPoint& point) const override;

 private:
  double objective(const PenalizedFit& fit) const;
  double tolerance() const;
  /// The minimum of the quadratic model, with the gradient that the model expects there.
  PenalizedFit propose(const PenalizedFit& fit);
  /// Returns false if even a short step with a fresh Hessian gains nothing.
  bool step(PenalizedFit& fit);
  void renew();

  WorkingSet& set_;
  LogisticPredictors& predictors_;
  MakeSolver make_solver_;
  std::unique_ptr<Solver> solver_;
  Job& job_;
  /// How many positions have a true gradient.
  int known_ = 0;
  /// Whether the anchor is the present fit, and the steps that a newer one might have saved.
  bool fresh_ = true;
  double wasted_steps_ = 0;
  int steps_at_level_ = 0;
  /// How far true gradients have strayed from the model's over this level. The next level's first
  /// step expects the same again.
  std::vector<double> drift_;
  std::vector<double> expected_drift_;
};

}  // namespace varsieve
