#include "methods/dantzig/dantzig.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/dantzig/basis_inverse.hpp"
#include "numeric/gram_factor.hpp"

namespace varsieve {
namespace {

/// Two-level designs are full of ties, on which the simplex method can stall or cycle. Costs and
/// bounds are made to differ by about this share, which breaks every tie towards earlier columns.
constexpr double perturbation = 1e-10;
/// A rate of change below this share of its terms is taken for zero, and is never a pivot.
constexpr double least_pivot = 1e-8;
/// A few times the relative residual that solving afresh would leave.
constexpr double most_drift = 3e-14;

void replace_by_last(auto& entries, int index) {
  entries[index] = entries.back();
  entries.pop_back();
}

/// A vertex has as many *tight* constraints as it has columns in its *support*. With G = X'X and M
/// the part of it that joins the two, the coefficients solve M b = X'y - level * bounds, and the
/// multipliers M'u = costs, each with its sign. The vertex is optimal while the gradient is within
/// its bounds, G u within the costs, and the signs hold.
class DantzigPath {
 public:
  DantzigPath(Predictors& data, const PathRequest& request, bool may_hurry, Job& job)
      : data_(data),
        request_(request),
        job_(job),
        columns_(data.blocks().columns()),
        noise_(1e-11 * std::sqrt(data_.null_loss())),
        inverse_(may_hurry),
        is_tight_(columns_),
        in_support_(columns_),
        gradient_(columns_),
        slopes_(columns_),
        prices_(columns_),
        price_slopes_(columns_) {
    std::minstd_rand random;
    const auto nudge = [&](int j) {
      return perturbation * (j + 0.9 * static_cast<double>(random()) / std::minstd_rand::max()) /
             columns_;
    };
    for (int j = 0; j < columns_; ++j) {
      costs_.push_back(request.weights[j] * (1 + nudge(j)));
      bounds_.push_back(request.weights[j] * (1 + nudge(j)));
    }
  }

  Path trace() {
    fit_unpenalized();
    direction_.resize(support_.size());
    refresh();
    for (int j = 0; j < columns_; ++j) {
      if (bounds_[j] > 0 && std::abs(gradient_[j]) > noise_)
        level_ = std::max(level_, std::abs(gradient_[j]) / request_.weights[j]);
    }
    KnotRecorder recorder(request_, level_);
    const auto at = [&](double level) { return point(level); };
    if (!recorder.reach(level_, at)) return recorder.finish(Stop::finished);
    for (int pivots = 1; pivots < 1000 + 50 * columns_; ++pivots) {
      if (job_.should_stop()) return recorder.finish(job_.stop_reason());
      if (pivots % 16 == 0) refresh();
      const Event event = next_event();
      if (!recorder.reach(event.level, at)) return recorder.finish(Stop::finished);
      add_scaled(gradient_.data(), event.level - level_, slopes_.data(), columns_);
      add_scaled(values_.data(), level_ - event.level, direction_.data(), support_.size());
      level_ = event.level;
      if (!pivot(event)) break;
      job_.report([&] { return Progress{0, count_of(support_.columns.size(), "term")}; });
    }
    return recorder.finish(Stop::work_limit);
  }

 private:
  /// Columns with signs. An unpenalised one has the sign 0, and stays.
  struct Signed {
    std::vector<int> columns;
    std::vector<double> signs;

    int size() const { return static_cast<int>(columns.size()); }
    /// Sets an entry, which may be one past the last, and keeps `flags` in step.
    void put(int index, int column, double sign, std::vector<char>& flags) {
      if (index < size()) flags[columns[index]] = 0;
      columns.resize(std::max(size(), index + 1));
      signs.resize(columns.size());
      flags[columns[index] = column] = 1;
      signs[index] = sign;
    }
    void remove(int index, std::vector<char>& flags) {
      flags[columns[index]] = 0;
      replace_by_last(columns, index);
      replace_by_last(signs, index);
    }
    std::vector<double> times(const std::vector<double>& weights) const {
      std::vector<double> products = pick(weights);
      multiply(products.data(), signs.data(), size());
      return products;
    }
    std::vector<double> pick(const std::vector<double>& all) const {
      std::vector<double> picked(columns.size());
      for (int i = 0; i < size(); ++i) picked[i] = all[columns[i]];
      return picked;
    }
  };

  /// A column reaches a limit with `sign`, or else the entry `index` of a `Signed` reaches zero.
  struct Change {
    int column = -1;
    double sign = 0;
    int index = -1;
  };
  struct Event : Change {
    double level = 0;
  };

  std::vector<double> products_of(int column) {
    std::vector<double> products(columns_);
    const double one = 1;
    data_.multiply({&column, 1}, {&one, 1}, products);
    return products;
  }

  void fit_unpenalized() {
    GramFactor independent;
    for (const int column : request_.unpenalized()) {
      const std::vector<double> products = products_of(column);
      if (!independent.add(column, products.data())) continue;
      const std::vector<double> row = support_.pick(products);
      inverse_.grow(row, tight_.pick(products), products[column], inverse_.solve_transposed(row));
      support_.put(support_.size(), column, 0, in_support_);
      tight_.put(tight_.size(), column, 0, is_tight_);
    }
  }

  std::vector<double> coefficients_at(double level, const std::vector<double>& bounds) const {
    std::vector<double> targets = tight_.pick(data_.cross());
    add_scaled(targets.data(), -level, tight_.times(bounds).data(), tight_.size());
    return inverse_.solve(targets);
  }

  /// Recomputes the vectors that are otherwise updated.
  void refresh() {
    values_ = coefficients_at(level_, bounds_);
    data_.multiply(support_.columns, values_, gradient_);
    for (int j = 0; j < columns_; ++j) gradient_[j] = data_.cross()[j] - gradient_[j];
    multipliers_ = inverse_.solve_transposed(support_.times(costs_));
    data_.multiply(tight_.columns, multipliers_, prices_);
  }

  /// A pivot updates the direction. The slopes of the tight constraints show if it has drifted.
  void find_slopes() {
    data_.multiply(support_.columns, direction_, slopes_);
    const std::vector<double> wanted = tight_.times(bounds_);
    double drift = 0;
    double size = 0;
    for (int i = 0; i < tight_.size(); ++i) {
      drift = std::max(drift, std::abs(slopes_[tight_.columns[i]] - wanted[i]));
      size = std::max(size, std::abs(direction_[i]));
    }
    if (drift <= most_drift * size) return;
    direction_ = inverse_.solve(wanted);
    data_.multiply(support_.columns, direction_, slopes_);
  }

  /// The highest level at which a constraint becomes tight or a coefficient reaches zero.
  Event next_event() {
    find_slopes();
    Event next;
    for (int j = 0; j < columns_; ++j) {
      const double last = gradient_[j] - level_ * slopes_[j];  // At level 0.
      const double sign = std::copysign(1.0, last);
      const double closing = bounds_[j] - sign * slopes_[j];
      // One test, which seldom passes, is far quicker than several that cannot be predicted.
      if (!(std::abs(last) > std::max(next.level * closing, noise_))) continue;
      if (is_tight_[j] != 0 || closing <= least_pivot * bounds_[j]) continue;
      next = {{j, sign}, std::abs(last) / closing};
    }
    for (int i = 0; i < support_.size(); ++i) {
      const double overshoot = -support_.signs[i] * (values_[i] + level_ * direction_[i]);
      const double shrinking = -support_.signs[i] * direction_[i];
      if (overshoot > std::max(next.level * shrinking, noise_) && shrinking > 0)
        next = {{.index = i}, overshoot / shrinking};
    }
    next.level = std::min(next.level, level_);
    return next;
  }

  /// Moves the multipliers along `change` until one reaches zero or a price reaches its cost.
  /// `released` is the column of the support whose price may move, if any.
  Change step_multipliers(std::span<const double> change, int released) {
    const double least =
        least_pivot * std::sqrt(dot(change.data(), change.data(), static_cast<int>(change.size())));
    Change first;
    double step = infinity;
    const auto is_sooner = [&](double room, double approach) {
      return std::min(approach - least, step * approach - room) > 0;
    };
    for (int i = 0; i < tight_.size(); ++i) {
      const double approach = -tight_.signs[i] * change[i];
      if (!is_sooner(tight_.signs[i] * multipliers_[i], approach)) continue;
      step = tight_.signs[i] * multipliers_[i] / approach;
      first = {.index = i};
    }
    for (int j = 0; j < columns_; ++j) {
      const double approach = std::abs(price_slopes_[j]);
      const double sign = std::copysign(1.0, price_slopes_[j]);
      const double room = costs_[j] - sign * prices_[j];
      if (!is_sooner(room, approach) || (in_support_[j] != 0 && j != released)) continue;
      step = room / approach;
      first = {j, sign};
    }
    if (std::isinf(step)) return first;
    add_scaled(prices_.data(), step, price_slopes_.data(), columns_);
    multipliers_.resize(change.size());
    add_scaled(multipliers_.data(), step, change.data(), static_cast<int>(change.size()));
    if (first.index >= 0) replace_by_last(multipliers_, first.index);
    return first;
  }

  /// Returns false if no vertex follows, which only rounding can cause.
  bool pivot(const Event& event) {
    const bool tightens = event.column >= 0;
    std::vector<double> push(support_.size());
    const std::vector<double> products =
        tightens ? products_of(event.column) : std::vector<double>();
    if (tightens) push = support_.pick(products);
    if (!tightens) push[event.index] = 1;
    const std::vector<double> parts = inverse_.solve_quickly(push, true);
    std::vector<double> change = parts;
    scale(change.data(), tightens ? -event.sign : -support_.signs[event.index], tight_.size());
    data_.multiply(tight_.columns, change, price_slopes_);
    if (tightens) {
      add_scaled(price_slopes_.data(), event.sign, products.data(), columns_);
      change.push_back(event.sign);
    }
    const Change answer = step_multipliers(change, tightens ? -1 : support_.columns[event.index]);
    if (answer.column < 0 && answer.index < 0) return false;
    tightens ? tighten(event, answer, products, parts) : release(event.index, answer);
    return true;
  }

  /// The new constraint brings a column into the support, or else takes the place of another.
  void tighten(const Event& event, const Change& answer, const std::vector<double>& products,
               const std::vector<double>& parts) {
    const std::vector<double> row = support_.pick(products);
    const int place = answer.column >= 0 ? tight_.size() : answer.index;
    if (answer.column >= 0) {
      inverse_.grow(row, tight_.pick(products_of(answer.column)), products[answer.column], parts);
      support_.put(place, answer.column, answer.sign, in_support_);
      values_.push_back(0);
      direction_.push_back(0);
    } else {
      inverse_.replace_row(place, row, parts);
    }
    tight_.put(place, event.column, event.sign, is_tight_);
    add_scaled(direction_.data(), event.sign * bounds_[event.column] - slopes_[event.column],
               inverse_.column(place), support_.size());
  }

  /// The coefficient at `index` makes way for another column, or else a constraint goes with it.
  void release(int index, const Change& answer) {
    if (answer.column >= 0) {
      inverse_.replace_column(index, tight_.pick(products_of(answer.column)), direction_);
      support_.put(index, answer.column, answer.sign, in_support_);
      values_[index] = 0;
      return;
    }
    inverse_.shrink(answer.index, index, direction_);
    tight_.remove(answer.index, is_tight_);
    support_.remove(index, in_support_);
    replace_by_last(values_, index);
    replace_by_last(direction_, index);
  }

  PathPoint point(double level) const {
    const double fall = std::max(level_ - level, 0.0);
    const std::vector<double> values = coefficients_at(level_ - fall, request_.weights);
    std::vector<int> order = sequence(support_.size());
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return support_.columns[a] < support_.columns[b]; });
    PathPoint point{.level = level, .loss = data_.null_loss()};
    double primal = 0;
    for (const int i : order) {
      const int j = support_.columns[i];
      point.loss -= values[i] * (data_.cross()[j] + gradient_[j] - fall * slopes_[j]);
      if (std::abs(values[i]) <= 100 * noise_) continue;  // What the perturbation leaves of a zero.
      point.columns.push_back(j);
      point.values.push_back(values[i]);
      primal += costs_[j] * std::abs(values[i]);
    }
    point.blocks = static_cast<int>(point.columns.size());
    point.loss = std::max(point.loss, 0.0);
    point.gap = gap_at(level_ - fall, primal);
    return point;
  }

  /// The duality gap, or the excess of a gradient over its bound if that is relatively larger.
  double gap_at(double level, double primal) const {
    double dual = 0;
    for (int i = 0; i < tight_.size(); ++i) {
      const int j = tight_.columns[i];
      dual += multipliers_[i] * data_.cross()[j] -
              level * request_.weights[j] * std::abs(multipliers_[i]);
    }
    double overprice = 1;
    double excess = 0;
    for (int j = 0; j < columns_; ++j) {
      if (costs_[j] > 0 && std::abs(prices_[j]) > overprice * costs_[j])
        overprice = std::abs(prices_[j]) / costs_[j];
      excess = std::max(
          excess, std::abs(gradient_[j] - (level_ - level) * slopes_[j]) - level * bounds_[j]);
    }
    const double gap = primal > 0 ? 1 - dual / overprice / primal : 0;
    return std::max(gap, excess > noise_ ? excess / std::sqrt(data_.null_loss()) : 0);
  }

  Predictors& data_;
  const PathRequest& request_;
  Job& job_;
  int columns_;
  double noise_;
  double level_ = 0;
  Signed support_;
  Signed tight_;
  BasisInverse inverse_;
  std::vector<double> multipliers_;
  /// The coefficients of the support, and how fast they rise as the level falls.
  std::vector<double> values_;
  std::vector<double> direction_;
  // For each column.
  std::vector<double> costs_;
  std::vector<double> bounds_;
  std::vector<char> is_tight_;
  std::vector<char> in_support_;
  /// The gradient, and how fast it falls with the level.
  std::vector<double> gradient_;
  std::vector<double> slopes_;
  /// G u, and how fast it changes in a pivot.
  std::vector<double> prices_;
  std::vector<double> price_slopes_;
};

}  // namespace

Path trace_dantzig(WorkingSet& set, const PathRequest& request, Job& job) {
  // Hurried pivots gather error where columns are close to dependent, and the gaps then show it.
  constexpr double clean_gap = 1e-8;
  Path path = DantzigPath(set.predictors(), request, true, job).trace();
  const bool is_clean =
      path.stop != Stop::work_limit && std::ranges::all_of(path.points, [](const PathPoint& point) {
        return point.gap <= clean_gap;
      });
  if (is_clean || job.should_stop()) return path;
  return DantzigPath(set.predictors(), request, false, job).trace();
}

}  // namespace varsieve
