#include "methods/lars/lars.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "methods/penalized/optimality.hpp"
#include "numeric/gram_factor.hpp"
#include "predictors/screen.hpp"

namespace varsieve {
namespace {

/// Events whose levels agree this closely are tied.
constexpr double tied_levels = 1e-11;

/// Follows the path on the working set, and checks each knot against the other columns before it
/// moves there. Their gradients are linear between knots, so that checks the whole segment.
class Homotopy {
 public:
  Homotopy(WorkingSet& set, const PathRequest& request, bool drops, Job& job)
      : set_(set),
        request_(request),
        drops_(drops),
        job_(job),
        screen_(set, request.weights),
        noise_(100 * screen_.noise()) {}

  Path trace() {
    fit_unpenalized();
    level_ = screen_.hardest_pull(coefficients_, gradient_);
    KnotRecorder recorder(request_, level_);
    find_direction();
    // Tied events are taken one at a time, earliest column first, which cannot cycle (Murty, 1974).
    for (int events = 0; events < 1000 + 50 * set_.size() && has_room_; ++events) {
      if (job_.should_stop()) return recorder.finish(job_.stop_reason());
      const Event event = next_checked_event();
      if (!has_room_) break;
      if (!recorder.reach(event.level, [&](double level) { return point(level, event); })) {
        return recorder.finish(Stop::finished);
      }
      take(event);
      job_.report([&] { return Progress{0, count_of(factor_.size(), "term")}; });
    }
    return recorder.finish(Stop::work_limit);
  }

 private:
  enum class Status : char { out, in, dependent };

  struct Event {
    double level = 0;
    /// Negative at the end of the path.
    int position = -1;
    double sign = 0;
  };

  double weight(int position) const { return request_.weights[set_.columns()[position]]; }

  void hold(std::span<const int> columns) {
    const int known = static_cast<int>(gradient_.size());
    has_room_ = has_room_ && set_.hold(columns);
    set_.find_gradient(coefficients_, gradient_, known);
    status_.resize(set_.size(), Status::out);
    signs_.resize(set_.size());
    direction_.resize(set_.size());
    slopes_.resize(set_.size());
    for (int j = known; j < set_.size(); ++j)
      slopes_[j] = dot(set_.products(j), direction_.data(), known);
  }

  void fit_unpenalized() {
    const std::vector<int> columns = request_.unpenalized();
    hold(columns);
    for (const int column : columns) {
      if (has_room_) enter(set_.position(column), 0);
    }
    std::vector<double> solution;
    for (const int j : factor_.members()) solution.push_back(gradient_[j]);
    factor_.solve(solution);
    for (int i = 0; i < factor_.size(); ++i) coefficients_[factor_.members()[i]] = solution[i];
    set_.find_gradient(coefficients_, gradient_);
  }

  bool enter(int j, double sign) {
    const bool added = factor_.add(j, set_.products(j));
    status_[j] = added ? Status::in : Status::dependent;
    signs_[j] = sign;
    return added;
  }

  /// As the level falls by one, the coefficients rise by `direction_` and the gradient falls by
  /// `slopes_`.
  void find_direction() {
    const std::vector<int>& members = factor_.members();
    std::fill(direction_.begin(), direction_.end(), 0.0);
    std::fill(slopes_.begin(), slopes_.end(), 0.0);
    std::vector<double> solution(members.size());
    for (int i = 0; i < factor_.size(); ++i) solution[i] = signs_[members[i]] * weight(members[i]);
    factor_.solve(solution, half_solved_);
    for (int i = 0; i < factor_.size(); ++i) direction_[members[i]] = solution[i];
    if (2 * factor_.size() < set_.size()) {
      for (const int j : members)
        add_scaled(slopes_.data(), direction_[j], set_.products(j), set_.size());
      return;
    }
    for (int j = 0; j < set_.size(); ++j) {  // A member's slope is known, and most are members.
      slopes_[j] = status_[j] == Status::in ? signs_[j] * weight(j)
                                            : dot(set_.products(j), direction_.data(), set_.size());
    }
  }

  /// Where column j enters or leaves, or level 0 if it does not on this segment's line. That is
  /// decided at the line's end, by a test that is free of the columns' units: a column enters if it
  /// is still correlated with the residual there, and leaves if its coefficient has changed sign.
  Event event_of(int j) const {
    if (status_[j] == Status::in) {
      const double last = coefficients_[j] + level_ * direction_[j];
      const bool leaves = drops_ && signs_[j] * last < -noise_ && signs_[j] * direction_[j] < 0;
      return {leaves ? std::min(last / direction_[j], level_) : 0, j};
    }
    const double last = gradient_[j] - level_ * slopes_[j];
    if (status_[j] == Status::dependent || std::abs(last) <= noise_) return {};
    const double sign = std::copysign(1.0, last);
    const double closing = weight(j) - sign * slopes_[j];
    return {closing > 0 ? std::min(std::abs(last) / closing, level_) : level_, j, sign};
  }

  Event next_event() const {
    Event next;
    for (int j = 0; j < set_.size(); ++j) {
      const Event event = event_of(j);
      if (event.level <= next.level * (1 - tied_levels)) continue;
      const bool tied = event.level <= next.level * (1 + tied_levels);
      if (!tied || set_.columns()[j] < set_.columns()[next.position]) next = event;
    }
    return next;
  }

  Event next_checked_event() {
    for (;;) {
      const Event event = next_event();
      if (set_.holds_all() || event.level == level_ || !has_room_) return event;
      std::vector<double> there = coefficients_;
      add_scaled(there.data(), level_ - event.level, direction_.data(), set_.size());
      // A column that only ties at the knot has to be in hand for it, too.
      std::vector<int> violators = screen_.violators(there, event.level * (1 - 10 * tied_levels));
      if (violators.empty()) return event;
      constexpr std::size_t batch = 16;
      violators.resize(std::min(violators.size(), batch));
      hold(violators);
    }
  }

  /// A point on the segment that ends in `event`.
  PathPoint point(double level, const Event& event) const {
    PenalizedFit fit{{}, coefficients_, gradient_, noise_};
    const double fall = std::max(level_ - level, 0.0);
    add_scaled(fit.coefficients.data(), fall, direction_.data(), set_.size());
    add_scaled(fit.gradient.data(), -fall, slopes_.data(), set_.size());
    if (level == event.level && event.position >= 0) fit.coefficients[event.position] = 0;
    for (double& value : fit.coefficients) value = std::abs(value) > noise_ / 10 ? value : 0;
    PathPoint point = point_at(set_, level, fit.coefficients, fit.gradient);
    if (!drops_) return point;
    fit.penalties.resize(set_.size());
    for (int j = 0; j < set_.size(); ++j)
      fit.penalties[j].slope = std::isinf(weight(j)) ? infinity : level * weight(j);
    point.gap = optimality_gap(set_, fit);
    return point;
  }

  void take(const Event& event) {
    const double fall = level_ - event.level;
    add_scaled(coefficients_.data(), fall, direction_.data(), set_.size());
    add_scaled(gradient_.data(), -fall, slopes_.data(), set_.size());
    level_ = event.level;
    const int j = event.position;
    if (status_[j] == Status::in) {
      const std::vector<int>& members = factor_.members();
      factor_.remove(
          static_cast<int>(std::find(members.begin(), members.end(), j) - members.begin()));
      half_solved_.clear();
      coefficients_[j] = 0;
      status_[j] = Status::out;
      std::replace(status_.begin(), status_.end(), Status::dependent, Status::out);
    } else if (!enter(j, event.sign)) {
      return;
    }
    find_direction();
    if (fall > 0) hold(screen_.likely(std::max(level_ - 2 * fall, 0.8 * level_), 8));
  }

  WorkingSet& set_;
  const PathRequest& request_;
  bool drops_;
  Job& job_;
  Screen screen_;
  /// Updates gather rounding error along the path, so more counts as noise here than in one fit.
  double noise_;
  bool has_room_ = true;
  double level_ = 0;
  GramFactor factor_;
  std::vector<double> half_solved_;
  // For each position.
  std::vector<double> coefficients_;
  std::vector<double> gradient_;
  std::vector<double> direction_;
  std::vector<double> slopes_;
  std::vector<double> signs_;
  std::vector<Status> status_;
};

}  // namespace

Path trace_least_angle(WorkingSet& set, const PathRequest& request, Job& job) {
  return Homotopy(set, request, false, job).trace();
}

Path trace_lasso_knots(WorkingSet& set, const PathRequest& request, Job& job) {
  return Homotopy(set, request, true, job).trace();
}

}  // namespace varsieve
