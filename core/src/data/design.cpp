#include "data/design.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

namespace {

int count_observations(const std::vector<double>& frequencies) {
  double total = 0;
  for (const double frequency : frequencies) {
    if (frequency != std::trunc(frequency)) {
      throw InputError(concat("Frequency weights count rows, so ", frequency, " cannot be one."));
    }
    total += frequency;
  }
  if (total <= limits::rows) return static_cast<int>(total);
  throw InputError(
      concat("The weights stand for ", total, " rows; the limit is ", limits::rows, "."));
}

}  // namespace

Design::Design(const Dataset& data, const Options& options, Job& job) {
  const ColumnIndex index(data, job);
  const Roles roles = assign_roles(data, index, options, job);
  Sample sample = take_sample(data, index, roles, options, job);
  list_ = list_terms(sample, roles, options, job);
  frame_ = std::move(sample.frame);
  response_term_ = {frame_.variables[0].label(), 0};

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
  observations_ = options.frequency_weights ? count_observations(weights) : rows();
  total_weight_ = rows();
  if (!weights.empty()) {
    weight_unit_ = *std::max_element(weights.begin(), weights.end());
    for (double& weight : weights) root_weights_.push_back(std::sqrt(weight /= weight_unit_));
    total_weight_ = std::accumulate(weights.begin(), weights.end(), 0.0);
  }
  const std::vector<Extent> extents = measure_columns(sample, job.threads());
  for (int j = 0; j < std::ssize(extents); ++j) scale_column(j, extents[j]);
}

const Term& Design::term_of(int column) const {
  const int term = columns_[column].term;
  return term < response() ? terms()[term] : response_term_;
}

const double* Design::read(int column, int first, int count, double* buffer) const {
  return frame_.read(term_of(column), column - starts_[columns_[column].term], first, count,
                     buffer);
}

std::vector<Extent> Design::measure_columns(const Sample& sample, int threads) const {
  std::vector<Extent> extents(columns_.size());
  std::vector<int> unknown;
  for (int j = 0; j < std::ssize(columns_); ++j) {
    const Term& term = term_of(j);
    if (term.is_product() || frame_.variables[term.first].is_factor() || !sample.weights.empty()) {
      unknown.push_back(j);
    } else {
      extents[j] = sample.extents[term.first];
    }
  }
  frame_.rows.for_each_tile(unknown.size(), threads, [&](const RowSet::Tile& tile) {
    for (const int j : std::span(unknown).subspan(tile.first_column, tile.columns)) {
      widen(extents[j], read(j, tile.first, tile.count, tile.buffer[0]),
            sample.weights.empty() ? nullptr : &sample.weights[tile.first], tile.count);
    }
  });
  return extents;
}

void Design::scale_column(int column, const Extent& extent) {
  // Coding to -1 and +1 rounds, so a product that is truly constant may vary in its last digits.
  const double rounding = term_of(column).is_product() ? 1e-12 : 0;
  const double range = extent.most - extent.least;
  ColumnScaling& scaling = columns_[column];
  scaling.shift = extent.origin;
  scaling.offset = extent.excess / total_weight_;
  // A power of two, so that scaling does not round.
  scaling.factor =
      range <= rounding * std::abs(extent.origin) ? 0 : std::ldexp(1.0, -std::ilogb(range));
  if (!std::isfinite(range + scaling.offset + scaling.factor)) {
    throw InputError(concat("The values of ", quote(term_of(column).name),
                            " are too large or too small to compute with. Change their units."));
  }
}

bool Design::read_together(std::span<const int> columns, int first, int count,
                           Columns<double> out) const {
  if (columns.size() < simd::width) return false;
  const int variable = term_of(columns[0]).first;
  for (int j = 0; j < simd::width; ++j) {
    const Term& term = term_of(columns[j]);
    if (term.is_product() || term.first != variable + j || frame_.variables[term.first].is_factor())
      return false;
  }
  return frame_.rows.read_together(std::span(frame_.cells).subspan(variable), first, count, out);
}

void Design::fill(Columns<double> out, std::span<const int> columns, int first, int count) const {
  for (int j = 0, copied = 0; j < std::ssize(columns); ++j) {
    if (j >= copied &&
        read_together(columns.subspan(j), first, count, {out[j], out.stride, simd::width})) {
      copied = j + simd::width;
    }
    const ColumnScaling& scaling = columns_[columns[j]];
    standardize(out[j], j < copied ? out[j] : read(columns[j], first, count, out[j]), count,
                scaling.shift, scaling.offset, scaling.factor);
    if (!root_weights_.empty()) multiply(out[j], &root_weights_[first], count);
  }
}

}  // namespace varsieve
