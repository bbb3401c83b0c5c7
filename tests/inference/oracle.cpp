#include "inference/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "data/design.hpp"

namespace varsieve::testing {
namespace {

double inner(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Vector& vector, double factor) {
  return plus(Vector(vector.size()), vector, factor);
}

Vector left_by(const std::vector<Vector>& orthonormal, Vector vector) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const Vector& q : orthonormal) vector = plus(vector, q, -inner(q, vector));
  }
  return vector;
}

/// Returns the length of what was new.
double extend(std::vector<Vector>& orthonormal, const Vector& vector) {
  const Vector rest = left_by(orthonormal, vector);
  const double length = std::sqrt(inner(rest, rest));
  if (length > 1e-8) orthonormal.push_back(times(rest, 1 / length));
  return length;
}

}  // namespace

Oracle::Oracle(const Dataset& data, const InferenceOptions& options, const Names& model,
               const std::string& term, Outcome outcome)
    : data_(data),
      outcome_(std::move(outcome)),
      observed_(outcome_(data)),
      root_weights_(data.rows(), 1) {
  if (options.selection.weights) root_weights_ = cells_of(column_of(data, "w"));
  for (double& weight : root_weights_) weight = std::sqrt(weight);
  Job job;
  const Design design(data, options.selection, job);
  const auto weighted = [&](int column) {
    Vector values = design.read(column);
    std::transform(values.begin(), values.end(), root_weights_.begin(), values.begin(),
                   std::multiplies());
    return values;
  };
  std::vector<Vector> basis;
  const auto add_terms = [&](const auto& wanted) {
    for (int column = 0; column < design.columns(); ++column) {
      if (wanted(design.terms()[design.term_at(column)].name))
        length_ = extend(basis, weighted(column));
    }
  };
  response_ = weighted(design.columns());
  extend(basis, root_weights_);
  add_terms(
      [&](const std::string& name) { return name != term && std::ranges::count(model, name) > 0; });
  const std::vector<Vector> others = basis;
  add_terms([&](const std::string& name) { return name == term; });
  df_ = static_cast<int>(basis.size() - others.size());
  const Vector own = plus(left_by(others, response_), left_by(basis, response_), -1);
  direction_ = df_ == 1 ? basis.back() : times(own, 1 / std::sqrt(inner(own, own)));
  statistic_ = inner(direction_, response_);
  for (int column = 0; column < design.columns(); ++column) extend(basis, weighted(column));
  residual_ = left_by(basis, response_);
  residual_df_ = options.sigma ? 0 : static_cast<int>(data.rows() - basis.size());
  sigma_ = options.sigma ? *options.sigma : std::sqrt(inner(residual_, residual_) / residual_df_);
}

bool Oracle::is_unchanged(double mean, double position) const {
  Vector y = plus(response_, direction_, position - statistic_);
  if (residual_df_ > 0) {
    const double length = sigma_ * std::sqrt(residual_df_);
    const double radius = std::hypot(statistic_ - mean, length);
    y = plus(response_, direction_, mean + radius * std::sin(position) - statistic_);
    y = plus(y, residual_, radius * std::cos(position) / length - 1);
  }
  std::transform(y.begin(), y.end(), root_weights_.begin(), y.begin(), std::divides());
  return outcome_(with_column(data_, "y", y)) == observed_;
}

double Oracle::density(double mean, double position) const {
  if (residual_df_ > 0)
    return std::pow(std::sin(position), df_ - 1) * std::pow(std::cos(position), residual_df_ - 1);
  return std::pow(position, df_ - 1) * std::exp(-std::pow((position - mean) / sigma_, 2) / 2);
}

/// Going out from the observed position. Each change of outcome is placed by bisection.
double Oracle::mass(double mean, double from, double to, int nodes) const {
  const auto simpson = [&](double a, double b) {
    double sum = 0;
    const double h = (b - a) / 16;
    for (int i = 0; i <= 16; ++i)
      sum += (i % 16 == 0 ? 1 : 2 + 2 * (i % 2)) * density(mean, a + i * h);
    return sum * std::abs(h) / 3;
  };
  double total = 0;
  bool inside = true;
  for (int node = 0; node < nodes; ++node) {
    const double a = from + (to - from) * std::pow(1.0 * node / nodes, 2);
    const double b = from + (to - from) * std::pow((node + 1.0) / nodes, 2);
    const bool ends_inside = is_unchanged(mean, b);
    double edge = b;
    for (double near = a; inside != ends_inside && std::abs(edge - near) > 1e-8;) {
      const double middle = (near + edge) / 2;
      (is_unchanged(mean, middle) == inside ? near : edge) = middle;
    }
    total += inside ? simpson(a, edge) : simpson(edge, b);
    inside = ends_inside;
  }
  return total;
}

double Oracle::tail(double mean, int nodes) const {
  double at = statistic_;
  // The density is as high at the statistic's mirror image about the mean.
  const double reach = std::abs(at - mean) + 7 * sigma_;
  double least = mean - reach;
  double most = mean + reach;
  if (residual_df_ > 0) {
    at = std::atan2(statistic_ - mean, sigma_ * std::sqrt(residual_df_));
    most = std::numbers::pi / 2 - 1e-5;
    least = -most;
  }
  const double above = mass(mean, at, most, nodes);
  return above / (above + mass(mean, at, df_ > 1 ? 0 : least, nodes));
}

}  // namespace varsieve::testing
