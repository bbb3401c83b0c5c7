#include "inference/entry_tracer.hpp"

#include <cmath>

#include "numeric/gram_factor.hpp"
#include "numeric/householder.hpp"

namespace varsieve::selective {

EntryTracer::EntryTracer(const Ground& ground, const UnitColumns& columns, bool least_angle,
                         int threads)
    : basis_(&ground.basis),
      columns_(&columns),
      least_angle_(least_angle),
      threads_(threads),
      directions_(std::make_shared<Directions>(
          Directions{Matrix(basis_->matrix.rows(), 0), Matrix(columns_->count(), 0)})),
      spanned_(columns_->count()) {
  const int count = columns.count();
  stages_.push_back(std::make_shared<Stage>(Stage{.lengths = std::vector<double>(count, 1)}));
  observed_.resize(count);
  columns.multiply(observed_.data(), basis_->response(), threads);
  aim_.resize(simd::padded(count));
  restart(0);
  for (const int term : ground.kept()) {
    for (int column = columns_->starts[term]; column < columns_->starts[term + 1]; ++column) {
      if (lengths()[column] > 0) advance(column);
    }
  }
  kept_depth_ = depth_;
}

EntryTracer EntryTracer::along(const std::vector<double>& direction) const {
  EntryTracer line = *this;
  line.threads_ = 1;
  const auto& [q, products] = *directions_;
  std::vector<double> weights(q.cols());
  for (int k = 0; k < q.cols(); ++k) weights[k] = dot(q.col(k), direction.data(), q.rows());
  add_combination(line.aim_.data(), products.columns(), weights.data(), products.rows());
  return line;
}

void EntryTracer::restart(double offset) {
  offset_ = offset;
  cross_ = observed_;
  slopes_ = aim_;
  add_scaled(cross_.data(), offset, aim_.data(), columns_->count());
  angles_.assign(least_angle_ ? columns_->count() : 0, 0.0);
  for (depth_ = 0; depth_ < kept_depth_;) advance(stages_[depth_ + 1]->column);
}

double EntryTracer::divisor(int column) const {
  // In theory it is at least the product over the last knot, so it vanishes only where that does.
  constexpr double least_divisor = 1e-12;
  if (!least_angle_) return lengths()[column];
  return std::max(1 - std::copysign(1.0, cross_[column]) * angles_[column], least_divisor);
}

std::optional<Entry> EntryTracer::next() const {
  const std::vector<double>& lengths = this->lengths();
  const double rounding = std::sqrt(basis_->exact_rss);
  int best = -1;
  double to_beat = 0;
  for (int j = 0; j < std::ssize(lengths); ++j) {
    const double size = std::abs(cross_[j]);
    if (size <= to_beat * divisor(j) || lengths[j] == 0) continue;
    // A product that only passes through zero here is not zero on the rest of the cell.
    if (size <= rounding * lengths[j] && std::abs(slopes_[j]) <= Conditions::least_slope) continue;
    best = j;
    to_beat = size / divisor(j) * (1 + tie_tolerance);
  }
  if (best < 0) return {};
  const double sign = std::copysign(1.0, cross_[best]);
  const double size = std::abs(cross_[best]);
  return Entry{best, sign, size / lengths[best], sign * slopes_[best] / lengths[best],
               size / divisor(best)};
}

void EntryTracer::require(const Entry& entry, bool all_signs, Conditions& conditions) const {
  const std::vector<double>& lengths = this->lengths();
  const double score_slope = entry.sign * slopes_[entry.column] / divisor(entry.column);
  const bool fixes_signs = all_signs && least_angle_ && depth_ > kept_depth_;
  conditions.require(offset_, entry.gain, entry.gain_slope);
  for (int j = 0; j < std::ssize(lengths); ++j) {
    if (j == entry.column || lengths[j] == 0) continue;
    const double size = std::abs(cross_[j]);
    const double size_slope = std::copysign(1.0, cross_[j]) * slopes_[j];
    const double bound = entry.score * divisor(j);
    const double bound_slope = score_slope * divisor(j);
    conditions.require(offset_, bound - size, bound_slope - size_slope);
    if (fixes_signs) {
      conditions.require(offset_, size, size_slope);
    } else {
      const double opposite = least_angle_ ? 2 - divisor(j) : divisor(j);
      conditions.require(offset_, entry.score * opposite + size,
                         score_slope * opposite + size_slope);
    }
  }
}

double EntryTracer::least_knot(const Entry& entry) {
  const Stage& stage = stage_for(entry.column);
  const double stride = entry.sign * divisor(entry.column) / stage.length;
  double least = 0;
  for (int j = 0; j < columns_->count(); ++j) {
    if (stage.lengths[j] == 0) continue;
    const double share = stride * stage.products[j] * std::copysign(1.0, cross_[j]) / divisor(j);
    const double knot = std::abs(cross_[j]) / divisor(j);
    if (share < 1) least = std::max(least, (knot - share * entry.score) / (1 - share));
  }
  return least;
}

void EntryTracer::take(const Entry& entry) {
  const double stride = entry.sign * divisor(entry.column);
  const Stage& stage = advance(entry.column);
  if (least_angle_)
    add_scaled(angles_.data(), stride / stage.length, stage.products.data(), columns_->count());
}

const EntryTracer::Stage& EntryTracer::advance(int column) {
  const Stage& stage = stage_for(column);
  for (std::vector<double>* values : {&cross_, &slopes_}) {
    add_scaled(values->data(), -(*values)[column] / stage.length, stage.products.data(),
               columns_->count());
  }
  ++depth_;
  return stage;
}

void EntryTracer::span(int column) {
  if (std::exchange(spanned_[column], 1) != 0) return;
  if (directions_.use_count() > 1) directions_ = std::make_shared<Directions>(*directions_);
  auto& [q, products] = *directions_;
  const int position = q.cols();
  double* direction = q.append_column();
  columns_->copy(column, direction);
  std::vector<double> unused(position);
  const double length = project_out(direction, q.columns(0, position), q.rows(), unused.data());
  if (length <= basis_->tolerance) return q.shrink(q.rows(), position);
  scale(direction, 1 / length, q.rows());
  columns_->multiply(products.append_column(), direction, threads_);
}

const EntryTracer::Stage& EntryTracer::stage_for(int column) {
  if (depth_ + 1 < std::ssize(stages_) && stages_[depth_ + 1]->column == column)
    return *stages_[depth_ + 1];
  stages_.resize(depth_ + 1);
  span(column);
  const Matrix& products = directions_->products;
  Stage stage{column, 0, std::vector<double>(products.cols()),
              std::vector<double>(simd::padded(products.rows())), lengths()};
  double* own = stage.coordinates.data();
  for (int k = 0; k < products.cols(); ++k) own[k] = products(column, k);
  for (int pass = 0; pass < 2; ++pass) {
    for (const auto& earlier : stages_) {
      const int count = static_cast<int>(earlier->coordinates.size());
      const double* other = earlier->coordinates.data();
      add_scaled(own, -dot(own, other, count), other, count);
    }
  }
  stage.length = std::sqrt(dot(own, own, products.cols()));
  scale(own, 1 / stage.length, products.cols());
  add_combination(stage.products.data(), products.columns(), own, products.rows());
  for (int j = 0; j < products.rows(); ++j) {
    const double left = stage.lengths[j] * stage.lengths[j] - stage.products[j] * stage.products[j];
    stage.lengths[j] = left > GramFactor::least_pivot && j != column ? std::sqrt(left) : 0;
  }
  return *stages_.emplace_back(std::make_shared<Stage>(std::move(stage)));
}

}  // namespace varsieve::selective
