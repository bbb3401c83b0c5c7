#include "selection/prescreen.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "numeric/distributions.hpp"
#include "numeric/householder.hpp"

namespace varsieve {
namespace {

/// For each term, the p-value of its F test alone, and then minus the statistic, for those that
/// underflow. For a binary response that is the order of the score test. Several responses count
/// alike, as though they were independent.
std::vector<std::pair<double, double>> marginal_weakness(const Design& design, Job& job) {
  constexpr int terms_per_task = 256;
  const int rows = design.depth();
  const int count = design.responses();
  Matrix responses(rows, count);
  design.fill(responses.columns(), sequence(count, design.columns()), 0, rows);
  normalize(responses.columns(), rows);
  std::vector<std::pair<double, double>> weakness(design.response(), {2, 0});
  parallel_for(
      (design.response() + terms_per_task - 1) / terms_per_task, job.threads(),
      [&](std::size_t task) {
        job.check_interrupt();
        Matrix columns;
        const int first = static_cast<int>(task) * terms_per_task;
        for (int term = first; term < std::min(first + terms_per_task, design.response()); ++term) {
          columns.reshape(rows, design.width(term));
          design.fill(columns.columns(), design.columns_of({&term, 1}), 0, rows);
          normalize(columns.columns(), rows);
          const int df = orthonormalize(columns.columns(), rows, 1e-10);
          const int residual_df = design.observations() - df - 1;
          if (df == 0 || residual_df <= 0) continue;
          double share = 0;
          for (int j = 0; j < df * count; ++j)
            share += std::pow(dot(columns.col(j % df), responses.col(j / df), rows), 2) / count;
          const double f = share / df / (std::max(1 - share, 0.0) / residual_df);
          // Tails are slow, and among terms of one column the statistic gives the same order.
          weakness[term] = {design.columns() == design.response()
                                ? 0
                                : f_upper_tail(f, 1.0 * df * count, 1.0 * residual_df * count),
                            -f};
        }
      });
  return weakness;
}

Subset strongest_terms(const Design& design, const Options& options, Job& job) {
  const int terms = design.response();
  const auto weakness = marginal_weakness(design, job);
  std::vector<int> order = sequence(terms);
  std::erase_if(order, [&](int term) { return design.is_kept(term); });
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return weakness[a] < weakness[b]; });
  std::vector<bool> stays(terms, true);
  for (std::size_t rank = *options.prescreen; rank < order.size(); ++rank)
    stays[order[rank]] = false;
  std::vector<bool> is_parent(design.frame().variables.size());
  std::vector<int> staying;
  for (int t = terms - 1; t >= 0; --t) {  // Products come last.
    const Term& term = design.terms()[t];
    if (!stays[t] && (term.is_product() || !is_parent[term.first])) continue;
    staying.push_back(t);
    if (term.is_product() && options.heredity != "none")
      is_parent[term.first] = is_parent[term.second] = true;
  }
  std::reverse(staying.begin(), staying.end());
  return staying;
}

}  // namespace

Screened::Screened(const Design& whole, const Options& options, Job& job) : whole_(whole) {
  if (!options.prescreen || *options.prescreen >= whole.response()) return;
  staying_ = strongest_terms(whole, options, job);
  narrowed_.emplace(whole).retain(staying_);
  job.note("prescreen", concat("The pre-screen kept ", staying_.size(), " of ",
                               count_of(whole.response(), "term"), "."));
}

Screened::Screened(const Design& whole, Subset staying)
    : whole_(whole), staying_(std::move(staying)) {
  if (!staying_.empty()) narrowed_.emplace(whole).retain(staying_);
}

Subset Screened::in_whole(Subset terms) const {
  if (!narrowed_) return terms;
  for (int& term : terms) term = staying_[term];
  return terms;
}

std::vector<LinearFit> Screened::in_whole(std::vector<LinearFit> fits) const {
  if (!narrowed_) return fits;
  const std::vector<int> columns = whole_.columns_of(staying_);
  for (LinearFit& fit : fits) {
    for (int& column : fit.columns) column = columns[column];
  }
  return fits;
}

}  // namespace varsieve
