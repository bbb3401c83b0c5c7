#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "inference/cell_walk.hpp"
#include "inference/selectors.hpp"
#include "numeric/gram_factor.hpp"
#include "numeric/householder.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

/// The lasso at fixed penalties, followed exactly as the response moves along a line. Its active
/// columns and their signs hold over an interval of offsets, at each end of which one changes.
class LassoLine {
 public:
  /// Starts from a response of zero. `penalties` must outlive it.
  LassoLine(const Basis& basis, const std::vector<double>& penalties)
      : basis_(&basis),
        penalties_(&penalties),
        signs_(basis.columns()),
        origin_(simd::padded(basis.columns())),
        aim_(origin_.size()) {
    for (int column = 0; column < basis.columns(); ++column) {
      if (penalties[column] == 0) add(column, 1);
    }
  }

  /// Makes the present response the origin of a line along the unit vector `direction`.
  void turn(const double* direction) {
    add_scaled(origin_.data(), std::exchange(offset_, 0), aim_.data(), basis_->columns());
    aim_ = products_with(direction);
    find_ends();
  }

  void move_to(double offset, Job& job) {
    // Ties make steps of no length. Far more of those than there are columns are a cycle.
    const int most_idle = 10 * basis_->columns() + 100;
    for (int idle = 0; !window().contains(offset);) {
      if (job.should_stop()) throw Halted();
      const End end = ends_[offset > offset_ ? 1 : 0];
      idle = end.offset == offset_ ? idle + 1 : 0;
      if (idle > most_idle) {
        throw InputError(concat("The lasso has no unique solution on these columns. Use ",
                                job.option("route", "split"), "."));
      }
      offset_ = end.offset;
      change(end);
      find_ends();
    }
    offset_ = offset;
  }

  Interval window() const { return {ends_[0].offset, ends_[1].offset}; }
  double sign(int column) const { return signs_[column]; }
  Subset active() const {
    Subset columns = factor_.members();
    std::sort(columns.begin(), columns.end());
    return columns;
  }

 private:
  struct End {
    double offset = 0;
    int column = 0;
    /// The column's sign past this end, or zero if it leaves.
    double sign = 0;
  };

  std::vector<double> products_with(const double* vector) const {
    std::vector<double> products(origin_.size());
    add_cross_products({products.data(), 0, 1}, basis_->matrix.columns(0, basis_->columns()),
                       {vector, 0, 1}, basis_->matrix.rows());
    return products;
  }

  void add(int column, double sign) {
    auto& products = gram_[column];
    if (!products)
      products = std::make_shared<std::vector<double>>(products_with(basis_->matrix.col(column)));
    if (!factor_.add(column, products->data())) dependent_.push_back(column);
    signs_[column] = sign;
  }

  void change(const End& end) {
    if (end.sign != 0) return add(end.column, end.sign);
    const std::vector<int>& members = factor_.members();
    factor_.remove(
        static_cast<int>(std::find(members.begin(), members.end(), end.column) - members.begin()));
    signs_[end.column] = 0;
    for (const int column : std::exchange(dependent_, {})) {
      if ((*penalties_)[column] > 0) signs_[column] = 0;
    }
  }

  void require(double slack, double slope, int column, double sign) {
    if (std::abs(slope) <= Conditions::least_slope) return;
    End& end = ends_[slope < 0 ? 1 : 0];
    if (slack < slope * (offset_ - end.offset))
      end = {offset_ - std::max(slack, 0.0) / slope, column, sign};
  }

  void find_ends() {
    const std::vector<double>& penalties = *penalties_;
    const std::vector<int>& members = factor_.members();
    const int columns = basis_->columns();
    std::vector<double> cross = origin_;
    std::vector<double> cross_slopes = aim_;
    add_scaled(cross.data(), offset_, aim_.data(), columns);
    std::vector<double> values;
    std::vector<double> slopes;
    for (const int j : members) {
      values.push_back(cross[j] - signs_[j] * penalties[j]);
      slopes.push_back(aim_[j]);
    }
    factor_.solve(values);
    factor_.solve(slopes);
    ends_ = {End{-infinity}, End{infinity}};
    for (int i = 0; i < factor_.size(); ++i) {
      const int j = members[i];
      if (penalties[j] > 0) require(signs_[j] * values[i], signs_[j] * slopes[i], j, 0);
      const double* products = gram_.at(j)->data();
      add_scaled(cross.data(), -values[i], products, columns);
      add_scaled(cross_slopes.data(), -slopes[i], products, columns);
    }
    for (int j = 0; j < columns; ++j) {
      if (signs_[j] != 0) continue;
      require(penalties[j] - cross[j], -cross_slopes[j], j, 1);
      require(penalties[j] + cross[j], cross_slopes[j], j, -1);
    }
  }

  const Basis* basis_;
  const std::vector<double>* penalties_;
  /// Copies share these columns of the Gram matrix.
  std::map<int, std::shared_ptr<const std::vector<double>>> gram_;
  GramFactor factor_;
  /// Zero for a column that may enter.
  std::vector<double> signs_;
  /// Columns that reached their bound, but that the active ones determine.
  std::vector<int> dependent_;
  /// The products of each column with the response at offset zero, and with the direction.
  std::vector<double> origin_;
  std::vector<double> aim_;
  double offset_ = 0;
  std::array<End, 2> ends_;
};

class LassoSelector final : public Selector {
 public:
  LassoSelector(const Ground& ground, std::vector<double> penalties, Job& job)
      : ground_(ground), penalties_(std::move(penalties)), fit_(ground.basis, penalties_) {
    const Basis& basis = ground.basis;
    Matrix response;
    basis.copy_to(response, {});
    const double length = normalize(response.columns(), response.rows())[0];
    fit_.turn(response.col(0));
    try {
      fit_.move_to(length, job);
    } catch (const Halted&) {
      job.give_up("the lasso was fitted");
    }
  }

  std::vector<int> model() const override {
    const Subset active = fit_.active();
    std::vector<int> model = ground_.kept();
    for (int term = 0; term < ground_.basis.terms(); ++term) {
      if (holds(active, ground_.basis.starts[term]) && !holds(ground_.kept(), term))
        model.push_back(term);
    }
    return model;
  }

  std::unique_ptr<Event> event(const Question& question, Job& job) const override {
    LassoLine line = fit_;
    line.turn(question.contrast.direction.data());
    if (question.by_path) return std::make_unique<Conditions>(line.window());
    // One for each way, so that neither has to retrace its steps.
    return std::make_unique<CellWalk>(
        [&job, active = fit_.active(), down = line, up = line](Place place) mutable {
          LassoLine& moved = place.offset < 0 ? down : up;
          moved.move_to(place.offset, job);
          return Cell{Conditions(moved.window()), moved.active() == active};
        },
        job);
  }

  double sign(const Question& question) const override {
    const int column = ground_.basis.starts[question.term];
    return question.by_path && penalties_[column] > 0 ? fit_.sign(column) : 0;
  }

 private:
  const Ground& ground_;
  std::vector<double> penalties_;
  LassoLine fit_;
};

}  // namespace

std::unique_ptr<Selector> lasso_selector(const Ground& ground, std::vector<double> penalties,
                                         Job& job) {
  return std::make_unique<LassoSelector>(ground, std::move(penalties), job);
}

}  // namespace varsieve::selective
