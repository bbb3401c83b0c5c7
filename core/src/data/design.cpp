#include "data/design.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/text.hpp"
#include "data/sample.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

namespace {

void check_memory(int rows, int columns) {
  const double cells = static_cast<double>(columns) * std::min(rows, columns);
  if (cells <= limits::working_cells) return;
  throw InputError(concat(rows, " rows by ", columns, " expanded columns need ",
                          fixed(cells / 0x1p27, 0), " GiB of memory; the limit is ",
                          limits::working_cells >> 27, " GiB. Ignore some columns or products."));
}

}  // namespace

Design::Design(const Dataset& data, const Options& options, Job& job) {
  const ColumnIndex index(data, job);
  const Roles roles = assign_roles(data, index, options, job);
  Sample sample = take_sample(data, index, roles, options, job);
  list_ = list_terms(sample, index, roles, options, job);
  frame_ = std::move(sample.frame);
  for (int j = 0; j < responses(); ++j) response_terms_.push_back({response_at(j).label(), j});

  lay_out_columns();
  sparse_ = std::any_of(frame_.cells.begin() + responses(), frame_.cells.end(),
                        [](const Column& cells) { return cells.stored_rows; });
  if (!sparse_) check_memory(rows(), columns() + responses() - 1);
  groups_ = std::move(sample.groups);

  weights_ = std::move(sample.weights);
  if (options.frequency_weights) {
    check_frequencies(weights_);
    counts_.assign(weights_.begin(), weights_.end());
  }
  if (!weights_.empty()) weight_unit_ = *std::max_element(weights_.begin(), weights_.end());
  for (double& weight : weights_) weight /= weight_unit_;
  weigh_rows();
  scale_columns(sample.extents, job.threads());
}

void Design::lay_out_columns() {
  starts_.clear();
  columns_.clear();
  for (int term = 0; term <= response(); ++term) {
    starts_.push_back(static_cast<int>(columns_.size()));
    columns_.insert(columns_.end(), term < response() ? frame_.width(terms()[term]) : responses(),
                    {term});
  }
  starts_.push_back(static_cast<int>(columns_.size()));
}

void Design::replace_response(std::span<const double> values) {
  std::vector<double> cells(frame_.cells[0].rows);
  for (int place = 0; place < rows(); ++place) cells[frame_.rows[place]] = values[place];
  frame_.cells[0] = Column::numbers(frame_.cells[0].name, std::move(cells));
  Extent extent;
  widen(extent, values.data(), weights_.empty() ? nullptr : weights_.data(), rows());
  scale_column(columns(), extent);
}

void Design::retain(std::span<const int> terms) {
  TermList list{.offered = std::move(list_.offered)};
  std::vector<int> starts;
  std::vector<ColumnScaling> columns;
  std::vector<int> place_of(response(), -1);
  for (int place = 0; place <= std::ssize(terms); ++place) {
    const int term = place < std::ssize(terms) ? terms[place] : response();
    starts.push_back(static_cast<int>(columns.size()));
    for (int j = starts_[term]; j < starts_[term + 1]; ++j)
      columns.emplace_back(columns_[j]).term = place;
    if (term == response()) break;
    list.terms.push_back(list_.terms[term]);
    list.kept.push_back(list_.kept[term]);
    place_of[term] = place;
  }
  starts.push_back(static_cast<int>(columns.size()));
  for (auto& [name, term] : list.offered) term = term < 0 ? term : place_of[term];
  screened_ += response() - static_cast<int>(terms.size());
  list_ = std::move(list);
  starts_ = std::move(starts);
  columns_ = std::move(columns);
}

int Design::events() const {
  const std::vector<double> outcomes = read(columns());
  int events = 0;
  for (int place = 0; place < rows(); ++place) events += outcomes[place] == 1 ? count(place) : 0;
  return events;
}

void Design::weigh_rows() {
  root_weights_.clear();
  for (const double weight : weights_) root_weights_.push_back(std::sqrt(weight));
  total_weight_ =
      weights_.empty() ? rows() : std::accumulate(weights_.begin(), weights_.end(), 0.0);
  observations_ = counts_.empty() ? rows() : std::accumulate(counts_.begin(), counts_.end(), 0);
}

std::vector<int> Design::columns_of(std::span<const int> terms) const {
  std::vector<int> columns;
  for (const int term : terms) {
    for (int column = starts_[term]; column < starts_[term + 1]; ++column)
      columns.push_back(column);
  }
  return columns;
}

const Column* Design::sparse_source(int column) const {
  const Term& term = term_of(column);
  const Column& cells = frame_.cells[term.first];
  return !term.is_product() && cells.stored_rows ? &cells : nullptr;
}

std::vector<double> Design::read(int column) const {
  std::vector<double> values(rows());
  for (int first = 0; first < rows(); first += RowSet::block) {
    const int count = std::min(RowSet::block, rows() - first);
    std::memmove(&values[first], read(column, first, count, &values[first]),
                 count * sizeof(double));
  }
  return values;
}

const Term& Design::term_of(int column) const {
  const int term = columns_[column].term;
  return term < response() ? terms()[term] : response_terms_[column - columns()];
}

const double* Design::read(int column, int first, int count, double* buffer) const {
  return frame_.read(term_of(column), column - starts_[columns_[column].term], first, count,
                     buffer);
}

void Design::scale_columns(std::span<const Extent> known, int threads) {
  std::vector<Extent> extents(columns_.size());
  std::vector<int> unknown;
  for (int j = 0; j < std::ssize(columns_); ++j) {
    const Term& term = term_of(j);
    const bool is_variable = !term.is_product() && !frame_.variables[term.first].is_factor();
    if (is_variable && weights_.empty() && !known.empty()) {
      extents[j] = known[term.first];
    } else if (const Column* cells = sparse_source(j)) {
      extents[j] = frame_.rows.extent_of_stored(*cells, weights_);
    } else {
      unknown.push_back(j);
    }
  }
  frame_.rows.for_each_tile(unknown.size(), threads, [&](const RowSet::Tile& tile) {
    for (const int j : std::span(unknown).subspan(tile.first_column, tile.columns)) {
      widen(extents[j], read(j, tile.first, tile.count, tile.buffer[0]),
            weights_.empty() ? nullptr : &weights_[tile.first], tile.count);
    }
  });
  for (int j = 0; j < std::ssize(extents); ++j) scale_column(j, extents[j]);
}

void Design::scale_column(int column, const Extent& extent) {
  // Coding to -1 and +1 rounds, so a product that is truly constant may vary in its last digits.
  const double rounding = term_of(column).is_product() ? 1e-12 : 0;
  const double range = extent.most - extent.least;
  ColumnScaling& scaling = columns_[column];
  scaling.shift = extent.origin;
  scaling.offset = extent.excess / total_weight_;
  const bool constant =
      range <= rounding * std::abs(extent.origin) || (column >= columns() && is_constant(extent));
  // A power of two, so that scaling does not round.
  scaling.factor = constant ? 0 : std::ldexp(1.0, -std::ilogb(range));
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
  if (stand_in_) {
    for (int j = 0; j < std::ssize(columns); ++j)
      std::copy_n(stand_in_->col(columns_[columns[j]].source) + first, count, out[j]);
    return;
  }
  for (int done = 0; done < count; done += RowSet::block) {
    fill_block({out.first + done, out.stride, out.count}, columns, first + done,
               std::min(RowSet::block, count - done));
  }
}

void Design::fill_block(Columns<double> out, std::span<const int> columns, int first,
                        int count) const {
  for (int j = 0, copied = 0; j < std::ssize(columns); ++j) {
    if (j >= copied &&
        read_together(columns.subspan(j), first, count, {out[j], out.stride, simd::width})) {
      copied = j + simd::width;
    }
    // A block of one column is over before the processor has learnt to fetch ahead in it.
    if (j + 1 < std::ssize(columns)) {
      const Column& next = frame_.cells[term_of(columns[j + 1]).first];
      for (int i = 0; i < count && next.stride == 1 && !next.stored_rows; i += 8)
        __builtin_prefetch(next.cells + frame_.rows[first + i]);
    }
    const ColumnScaling& scaling = columns_[columns[j]];
    standardize(out[j], j < copied ? out[j] : read(columns[j], first, count, out[j]), count,
                scaling.shift, scaling.offset, scaling.factor);
    if (!root_weights_.empty()) multiply(out[j], &root_weights_[first], count);
  }
}

}  // namespace varsieve
