#include "multivariate/joint_criterion.hpp"

#include <algorithm>
#include <cmath>

#include "graphical/covariance.hpp"
#include "graphical/log_determinant.hpp"
#include "numeric/gram_factor.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// A response with less of its variance left is fitted exactly, and would outweigh all others.
constexpr double least_share = 1e-12;

double work_of(const PrecisionFit& fit) {
  double work = 0;
  for (const PrecisionFit::Block& block : fit.blocks) {
    const auto size = static_cast<double>(block.members.size());
    double cells = 0;
    for (const int j : block.members) cells += static_cast<double>(fit.precision[j].size());
    work += fit.sweeps * (cells * (100 + size / 8) + size * size) + size * size * size / 100;
  }
  return work;
}

}  // namespace

std::optional<int> exhausted_response(const Projection& model, bool jointly) {
  const std::vector<double>& shares = model.shares();
  const auto least = std::min_element(shares.begin(), shares.end());
  if (*least < least_share) return static_cast<int>(least - shares.begin());
  if (!jointly) return {};
  Matrix residuals = model.residuals();
  // Twice the pivot at which Cholesky gives up, so that what passes here passes there.
  Triangulation qr(residuals, std::sqrt(2 * GramFactor::least_pivot));
  for (int j = 0; j < residuals.cols(); ++j) {
    if (!qr.take(j)) return j;
  }
  return {};
}

JointCriterion::JointCriterion(const JointData& data, JointRule rule, const Projection* full)
    : data_(data), rule_(std::move(rule)) {
  if (full == nullptr) return;
  full_precision_ = symmetric_inverse(correlation_of(full->residuals()), 0).value_or(Matrix());
  const double spare = (data.observations() - full->rank() - 1.0) / data.observations();
  for (int j = 0; j < full_precision_.cols(); ++j) {
    for (int i = 0; i < full_precision_.rows(); ++i)
      full_precision_(i, j) *= spare / std::sqrt(full->shares()[i] * full->shares()[j]);
  }
}

Verdict JointCriterion::judge(const Projection& model, const PrecisionFit* start, double tolerance,
                              Job& job) const {
  Verdict verdict =
      model.rank() <= rule_.max_rank ? misfit(model, start, tolerance, job) : Verdict();
  verdict.score += rule_.charge * model.rank();
  verdict.guide += rule_.charge * model.rank();
  const int count = data_.responses.cols();
  verdict.rss = dot(model.shares().data(), data_.totals_with_repeats.data(), count);
  verdict.work += model.work();
  return verdict;
}

Verdict JointCriterion::misfit(const Projection& model, const PrecisionFit* start, double tolerance,
                               Job& job) const {
  if (const std::optional<int> exact = exhausted_response(model, false))
    return {.exhausted = exact};
  const double n = data_.observations();
  const int count = data_.responses.cols();
  Matrix correlation = correlation_of(model.residuals(), job.threads());
  if (rule_.name == "cp") {
    const Matrix metric = cp_metric(model);
    double trace = 0;
    for (int j = 0; j < count; ++j) trace += dot(metric.col(j), correlation.col(j), count);
    return {n * trace, n * trace};
  }
  double log_variances = 0;
  for (int j = 0; j < count; ++j)
    log_variances += std::log(model.shares()[j] * data_.totals[j] / n);
  if (!is_penalized()) {
    if (!cholesky(correlation, GramFactor::least_pivot))
      return {.exhausted = exhausted_response(model, true)};
    double loss = log_variances + count;
    for (int j = 0; j < count; ++j) loss += 2 * std::log(correlation(j, j));
    return {n * loss, n * loss};
  }
  const GraphProblem problem{std::move(correlation),
                             std::vector<double>(count, std::sqrt(rule_.penalty))};
  const auto fit = std::make_shared<const PrecisionFit>(
      fit_precision(problem, {.tolerance = tolerance, .certified = false}, start, job));
  const double likelihood = n * (log_variances + fit->loss);
  const double penalized = likelihood + n * fit->charge;
  return {.score = rule_.name == "hgic1" ? penalized : likelihood,
          .guide = penalized,
          .fit = fit,
          .converged = fit->converged,
          .work = work_of(*fit)};
}

double JointCriterion::least_misfit(const Projection& model, Job& job) const {
  const double least = is_penalized() ? infinity : misfit(model, nullptr, 0, job).score;
  return least < infinity ? least : -infinity;
}

Matrix JointCriterion::cp_metric(const Projection& model) const {
  Matrix metric = full_precision_;
  for (int j = 0; j < metric.cols(); ++j) {
    for (int i = 0; i < metric.rows(); ++i)
      metric(i, j) *= std::sqrt(model.shares()[i] * model.shares()[j]);
  }
  return metric;
}

std::vector<SparseColumn> JointCriterion::precision(const Projection& model, const Verdict& verdict,
                                                    Job& job) const {
  return verdict.fit ? verdict.fit->precision
                     : invert_correlation(correlation_of(model.residuals()), job).precision;
}

std::vector<SparseColumn> JointCriterion::metric(const Projection& model, const Verdict& verdict,
                                                 Job& job) const {
  return rule_.name == "cp" ? without_zeros(cp_metric(model)) : precision(model, verdict, job);
}

}  // namespace varsieve
