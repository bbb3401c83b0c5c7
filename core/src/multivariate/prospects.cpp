#include "multivariate/prospects.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/householder.hpp"

namespace varsieve {
namespace {

/// The sums of so many columns fill the vector registers.
constexpr int gain_batch = 12 * simd::width;
constexpr int terms_per_task = 2 * gain_batch;

/// Sets g'Mg for each row g of `products`, which has `gain_batch` rows.
VARSIEVE_KERNEL void quadratic_forms(double* out, const Matrix& products,
                                     std::span<const SparseColumn> metric) {
  constexpr int vectors = gain_batch / simd::width;
  std::fill_n(out, gain_batch, 0.0);
  for (int j = 0; j < std::ssize(metric); ++j) {
    simd::Lanes sums[vectors] = {};
    for (const auto& [row, value] : metric[j]) {
      if (row > j) break;
      const double factor = row == j ? value : 2 * value;
#pragma GCC unroll 12
      for (int v = 0; v < vectors; ++v)
        sums[v] += factor * *simd::at(products.col(row) + v * simd::width);
    }
#pragma GCC unroll 12
    for (int v = 0; v < vectors; ++v)
      *simd::at(out + v * simd::width) += sums[v] * *simd::at(products.col(j) + v * simd::width);
  }
}

/// g'Mg and g'g for each column, where g holds its products with `responses`.
std::vector<Prospect> column_gains(Columns<const double> columns, const Matrix& responses,
                                   const std::vector<SparseColumn>& metric) {
  std::vector<Prospect> gains;
  Matrix products;
  products.reshape(gain_batch, responses.cols());
  for (int first = 0; first < columns.count; first += gain_batch) {
    const int count = std::min(gain_batch, columns.count - first);
    products.fill_zero();
    add_cross_products(products.columns(), {columns[first], columns.stride, count},
                       responses.columns(), responses.rows());
    std::array<double, gain_batch> weighted{};
    std::array<double, gain_batch> plain{};
    quadratic_forms(weighted.data(), products, metric);
    for (int j = 0; j < products.cols(); ++j) add_squares(plain.data(), 1, products.col(j), count);
    for (int i = 0; i < count; ++i) gains.push_back({first + i, weighted[i], plain[i]});
  }
  return gains;
}

/// From the gains of a term's columns.
Prospect net_of_charge(int term, std::span<const Prospect> gains, double n, double charge) {
  Prospect prospect{term};
  for (const Prospect& gain : gains) {
    prospect.weighted += n * gain.weighted - charge;
    prospect.plain += n * gain.plain - charge;
  }
  return prospect;
}

}  // namespace

Subset most_promising(std::vector<Prospect> prospects, int count) {
  const auto end = prospects.begin() + std::min<std::ptrdiff_t>(count, std::ssize(prospects));
  Subset terms;
  for (const auto measure : {&Prospect::weighted, &Prospect::plain}) {
    std::partial_sort(prospects.begin(), end, prospects.end(), [&](const auto& a, const auto& b) {
      return a.*measure != b.*measure ? a.*measure > b.*measure : a.term < b.term;
    });
    for (auto best = prospects.begin(); best != end; ++best) {
      if (!holds(terms, best->term)) terms = toggled(std::move(terms), best->term);
    }
  }
  return terms;
}

Remainders::Remainders(const JointData& data, double charge)
    : data_(data), charge_(charge), columns_(data.basis.matrix) {
  for (int term = 0; term < data.basis.terms(); ++term) widths_.push_back(data.basis.width(term));
}

void Remainders::update(const Projection& model, int first_term, int end_term) {
  // Shorter remainders are mostly rounding, which scaling to unit length would make look real.
  const double tolerance = std::max(data_.basis.tolerance, 1e-8);
  const std::vector<int>& starts = data_.basis.starts;
  remove_span(columns_.columns(starts[first_term], starts[end_term] - starts[first_term]),
              model.directions().columns(directions_removed_, model.rank() - directions_removed_),
              columns_.rows());
  for (int term = first_term; term < end_term; ++term) {
    widths_[term] =
        orthonormalize(columns_.columns(starts[term], widths_[term]), columns_.rows(), tolerance);
    for (int j = starts[term] + widths_[term]; j < starts[term + 1]; ++j)
      std::fill_n(columns_.col(j), columns_.rows(), 0.0);
  }
}

std::vector<Prospect> Remainders::prospects(const Projection& model,
                                            const std::vector<SparseColumn>& metric,
                                            const std::function<bool(int)>& eligible, Job& job) {
  const Basis& basis = data_.basis;
  std::vector<Prospect> all(basis.terms());
  constexpr double work_for_threads = 1 << 22;
  const double work = 1.0 * basis.columns() * columns_.rows() * model.residuals().cols();
  const auto measure = [&](std::size_t task) {
    if (job.should_stop()) return;
    const int first = static_cast<int>(task) * terms_per_task;
    const int end = std::min(first + terms_per_task, basis.terms());
    update(model, first, end);
    const int offset = basis.starts[first];
    const std::vector<Prospect> gains = column_gains(
        columns_.columns(offset, basis.starts[end] - offset), model.residuals(), metric);
    for (int term = first; term < end; ++term) {
      const auto own = std::span(gains).subspan(basis.starts[term] - offset, widths_[term]);
      all[term] = net_of_charge(term, own, data_.observations(), charge_);
    }
  };
  parallel_for((basis.terms() + terms_per_task - 1) / terms_per_task,
               work < work_for_threads ? 1 : job.threads(), measure);
  directions_removed_ = model.rank();
  if (job.should_stop()) return {};
  std::erase_if(all, [&](const Prospect& one) {
    return widths_[one.term] == 0 || holds(model.terms(), one.term) || !eligible(one.term);
  });
  return all;
}

std::vector<Prospect> contributions(const JointData& data, const Projection& model,
                                    const std::vector<SparseColumn>& metric, double charge) {
  Matrix responses = data.responses;
  for (int j = 0; j < responses.cols(); ++j)
    scale(responses.col(j), 1 / std::sqrt(std::max(model.shares()[j], epsilon)), responses.rows());
  const auto [columns, owners] = model.own_parts();
  const std::vector<Prospect> gains = column_gains(columns.columns(), responses, metric);
  std::vector<Prospect> prospects;
  for (const int term : model.terms()) {
    const auto first = std::find(owners.begin(), owners.end(), term) - owners.begin();
    const auto own =
        std::span(gains).subspan(first, std::count(owners.begin(), owners.end(), term));
    // A term that adds nothing is the first to drop.
    prospects.push_back(own.empty() ? Prospect{term, -infinity, -infinity}
                                    : net_of_charge(term, own, data.observations(), charge));
  }
  return prospects;
}

}  // namespace varsieve
