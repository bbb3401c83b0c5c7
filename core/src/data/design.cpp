#include "data/design.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

Design::Design(const Dataset& data, const SelectOptions& options, Job& job) {
  const ColumnIndex index(data, job);
  const Roles roles = assign_roles(data, index, options, job);
  Sample sample = take_sample(data, index, roles, options, job);
  list_ = list_terms(sample, roles, options, job);
  frame_ = std::move(sample.frame);

  for (int term = 0; term <= response(); ++term) {
    starts_.push_back(static_cast<int>(columns_.size()));
    columns_.insert(columns_.end(), term < response() ? frame_.width(terms()[term]) : 1, {term});
  }
  starts_.push_back(static_cast<int>(columns_.size()));
  const double working_cells =
      static_cast<double>(columns_.size()) * std::min<double>(rows(), columns_.size());
  if (working_cells > limits::working_cells) {
    throw InputError(concat(rows(), " rows by ", columns_.size() - 1, " expanded columns need ",
                            fixed(working_cells / 0x1p27, 0), " GiB of memory; the limit is ",
                            limits::working_cells >> 27, " GiB. Ignore some columns or products."));
  }

  std::vector<double>& weights = sample.weights;
  total_weight_ = rows();
  if (!weights.empty()) {
    weight_unit_ = *std::max_element(weights.begin(), weights.end());
    for (double& weight : weights) root_weights_.push_back(std::sqrt(weight /= weight_unit_));
    total_weight_ = std::accumulate(weights.begin(), weights.end(), 0.0);
  }
  scale_columns(weights, job.threads());
}

const double* Design::read(int column, int first, int count, double* buffer) const {
  const int term = columns_[column].term;
  if (term == response()) return frame_.rows.read(frame_.cells[0], first, count, buffer);
  return frame_.read(terms()[term], column - starts_[term], first, count, buffer);
}

void Design::scale_columns(std::span<const double> weights, int threads) {
  const std::vector<double> ones(RowSet::block, 1.0);
  std::vector<Extent> deviations(columns_.size());
  frame_.rows.for_each_block(
      columns_.size(), threads, [&](std::size_t j, int first, int count, double* buffer) {
        ColumnScaling& column = columns_[j];
        const double* values = read(static_cast<int>(j), first, count, buffer);
        if (first == 0) column.shift = values[0];
        standardize(buffer, values, count, column.shift, 0, 1);
        widen(deviations[j], buffer, count);
        column.offset += dot(buffer, weights.empty() ? ones.data() : &weights[first], count);
      });
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    ColumnScaling& column = columns_[j];
    column.offset /= total_weight_;
    const double range = deviations[j].most - deviations[j].least;
    // Coding to -1 and +1 rounds, so a product that is truly constant may vary in its last digits.
    constexpr double product_rounding = 1e-12;
    const bool is_product = column.term < response() && terms()[column.term].is_product();
    const bool constant = range <= (is_product ? product_rounding * std::abs(column.shift) : 0);
    // A power of two, so that scaling does not round.
    column.factor = constant ? 0 : std::ldexp(1.0, -std::ilogb(range));
    if (!std::isfinite(range + column.offset + column.factor)) {
      throw InputError(concat(
          "The values of ",
          quote(column.term < response() ? terms()[column.term].name : frame_.variables[0].column),
          " are too large or too small to compute with. Change their units."));
    }
  }
}

void Design::fill(double* out, int column, int first, int count) const {
  const ColumnScaling& scaling = columns_[column];
  standardize(out, read(column, first, count, out), count, scaling.shift, scaling.offset,
              scaling.factor);
  if (!root_weights_.empty()) multiply(out, &root_weights_[first], count);
}

}  // namespace varsieve
