#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "logistic/logistic_problem.hpp"

namespace varsieve {

/// Branch and bound for the deviance.
///
/// No model below a node beats the one with all its fixed and free terms. That model is not fitted:
/// its parent's Hessian predicts it, and one Newton step from there gives a dual feasible point.
/// Models with one term more than the fixed ones get such a point too.
class LogisticTree final : public SubsetTree {
 public:
  explicit LogisticTree(const LogisticProblem& problem)
      : problem_(problem), base_(problem.make_fit()), trial_(problem.make_fit()) {}

  void start(std::span<const int> fixed, std::span<const int> free) override;
  void descend(int term) override;
  void ascend() override { nodes_.pop_back(); }
  bool can_descend() const override;
  void fix(int term) override;
  void drop(int term) override;

  void prepare(int most_added) override;
  std::span<const int> fixed_terms() const override { return node().fixed; }
  std::span<const int> free_terms() const override { return node().free; }
  int df() const override { return node().df; }
  bool scan(int added, ScanSink& sink) override;
  bool has_groups() const override { return false; }
  double floor() const override { return node().floor; }
  double ceiling() const override { return problem_.outcomes().null().deviance(); }
  void set_toll(double /*toll*/) override {}
  LossBound bound() const override { return {floor(), floor()}; }
  bool tighten(const Demand& demand) override;
  std::span<const Outlook> outlook() override { return node().outlooks; }
  double work() const override { return work_ + base_.work() + trial_.work(); }

 private:
  /// The fit of all the terms that a node once had.
  struct Envelope {
    /// The term and the column of the basis for each coefficient after the intercept.
    std::vector<int> terms;
    std::vector<const double*> columns;
    std::vector<double> coefficients;
    /// Its Gram matrix is their covariance. Empty if the fit is separated.
    Matrix spread;
  };

  struct Node {
    std::vector<int> fixed;
    std::vector<int> free;
    /// One for each free term.
    std::vector<Outlook> outlooks;
    double floor = 0;
    /// The rank and the predictor of the fixed terms. The rank is zero until they are fitted.
    int df = 0;
    std::shared_ptr<const std::vector<double>> predictor = {};
    std::shared_ptr<const Envelope> envelope = {};
    /// The terms dropped since the envelope was fitted.
    Subset dropped = {};
  };

  Node& node() { return nodes_.back(); }
  const Node& node() const { return nodes_.back(); }
  void remove_free(int term);
  void fit_fixed();
  void scan_additions(ScanSink& sink);
  std::vector<double> predict_envelope() const;
  void fit_envelope();

  const LogisticProblem& problem_;
  std::deque<Node> nodes_;
  /// The fit of these fixed terms, and room for any other.
  LogisticFit base_;
  std::optional<std::vector<int>> base_terms_;
  LogisticFit trial_;
  double work_ = 0;
};

}  // namespace varsieve
