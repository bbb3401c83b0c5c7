#include "methods/penalized/penalized.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "methods/lars/lars.hpp"
#include "methods/penalized/active_set.hpp"
#include "methods/penalized/descent.hpp"
#include "methods/penalized/proximal_newton.hpp"
#include "predictors/screen.hpp"

namespace varsieve {
namespace {

/// Bends a lasso penalty, for a block whose own unit is `unit` standard deviations.
using Bend = std::function<void(Penalty& penalty, double unit)>;

/// A coarse grid is filled in with steps no longer than this, down to a small share of the largest
/// level. Each fit then starts near its answer, and a concave path keeps to one branch.
constexpr double longest_step = 0.8;
constexpr double least_filled_share = 1e-4;

/// With less of its deviance left, a logistic fit only grows its coefficients.
constexpr double saturated_share = 1e-3;

class GridPath {
 public:
  GridPath(WorkingSet& set, const PathRequest& request, Bend bend, Job& job)
      : set_(set),
        request_(request),
        bend_(std::move(bend)),
        job_(job),
        share_(request.options.l1_ratio),
        screen_(set, request.weights) {
    fit_.noise = screen_.noise();
    auto* logistic = dynamic_cast<LogisticPredictors*>(&set.predictors());
    logistic_ = logistic != nullptr;
    const bool straight = (logistic_ || !bend_) && share_ == 1 && !set.blocks().has_groups();
    const auto make_solver = [&set, &job, straight]() -> std::unique_ptr<Solver> {
      if (straight) return std::make_unique<ActiveSet>(set, job);
      return std::make_unique<Descent>(set, job);
    };
    solver_ = logistic_ ? std::make_unique<ProximalNewton>(set, *logistic, make_solver, job)
                        : make_solver();
  }

  Path trace() {
    Path path{.largest = find_largest_level()};
    if (logistic_) path.promised_gap = promised_logistic_violation;
    const std::vector<double> levels = request_.levels(path.largest);
    double last = path.largest;
    for (const double level : levels) {
      const double least_filled = std::max(level, least_filled_share * path.largest);
      while (longest_step * last > least_filled && has_room_) solve_at(last *= longest_step);
      solve_at(level);
      last = std::min(last, level);
      if (!has_room_ || job_.should_stop()) {
        path.stop = has_room_ ? job_.stop_reason() : Stop::work_limit;
        break;
      }
      PathPoint point = point_at(set_, level, fit_.coefficients, fit_.gradient);
      if (point.blocks > request_.most_blocks) break;
      solver_->describe(set_, fit_, point);
      path.saturated = logistic_ && request_.grid.empty() &&
                       point.loss < saturated_share * set_.predictors().null_loss();
      path.points.push_back(std::move(point));
      if (path.saturated) break;
      job_.report([&] {
        return Progress{
            static_cast<double>(path.points.size()) / static_cast<double>(levels.size()),
            count_of(path.points.back().blocks, "term")};
      });
    }
    return path;
  }

 private:
  Penalty penalty_of(int block, double level) const {
    const double weight = request_.weights[block];
    if (weight == 0) return {};
    if (std::isinf(weight) || std::isinf(level)) return {.slope = infinity};
    const double unit = request_.units[block];
    Penalty penalty{.slope = level * share_ * weight,
                    .ridge = level * (1 - share_) * weight / unit};
    if (bend_) bend_(penalty, unit);
    return penalty;
  }

  void hold(std::span<const int> blocks) {
    const int known = static_cast<int>(fit_.gradient.size());
    has_room_ = has_room_ && set_.hold(blocks);
    set_.find_gradient(fit_.coefficients, fit_.gradient, known);
  }

  void solve_held(double level) {
    fit_.penalties.clear();
    for (const int block : set_.held_blocks()) fit_.penalties.push_back(penalty_of(block, level));
    solver_->solve(fit_);
  }

  double find_largest_level() {
    hold(request_.unpenalized());
    solve_held(infinity);
    return screen_.hardest_pull(fit_.coefficients, fit_.gradient) / share_;
  }

  void solve_at(double level) {
    solver_->begin_level();
    // At most so many join at once, since the first of them may explain the rest away.
    const auto batch = [&] { return std::max<std::size_t>(32, set_.size() / 4); };
    for (std::vector<int> wanted = screen_.likely(level * share_, batch());;) {
      hold(wanted);
      solve_held(level);
      if (!has_room_ || job_.should_stop()) return;
      wanted = screen_.violators(fit_.coefficients, level * share_);
      if (wanted.empty()) return;
      wanted.resize(std::min(wanted.size(), batch()));
    }
  }

  WorkingSet& set_;
  const PathRequest& request_;
  Bend bend_;
  Job& job_;
  /// The share of the level that is not ridge.
  double share_;
  Screen screen_;
  std::unique_ptr<Solver> solver_;
  PenalizedFit fit_;
  bool logistic_ = false;
  bool has_room_ = true;
};

}  // namespace

Path trace_lasso(WorkingSet& set, const PathRequest& request, Job& job) {
  if (request.options.knots) return trace_lasso_knots(set, request, job);
  return GridPath(set, request, {}, job).trace();
}

Path trace_scad(WorkingSet& set, const PathRequest& request, Job& job) {
  const double a = request.options.concavity.value_or(default_scad_concavity);
  const auto bend = [a](Penalty& penalty, double unit) {
    penalty.bend = penalty.slope * unit * unit;
    penalty.concavity = 1 / ((a - 1) * unit * unit);
  };
  return GridPath(set, request, bend, job).trace();
}

Path trace_mcp(WorkingSet& set, const PathRequest& request, Job& job) {
  const double a = request.options.concavity.value_or(3);
  const auto bend = [a](Penalty& penalty, double unit) {
    penalty.bend = 0;
    penalty.concavity = 1 / (a * unit * unit);
  };
  return GridPath(set, request, bend, job).trace();
}

}  // namespace varsieve
