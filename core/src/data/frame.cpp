#include "data/frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/job.hpp"
#include "base/text.hpp"

namespace varsieve {
namespace {

void code_level(double* out, const double* codes, int count, const Variable& factor, int level,
                double baseline) {
  const auto unseen = static_cast<double>(factor.levels.size());
  const double average = factor.shares[level] + baseline * factor.shares[0];
  for (int i = 0; i < count; ++i) {
    const double code = codes[i];
    const double known = (code == level ? 1.0 : 0.0) + (code == 0 ? baseline : 0.0);
    out[i] = code < unseen ? known : code * 0 + average;  // A missing code stays NaN.
  }
}

void code_for_product(double* out, const double* cells, int count, const Variable& variable,
                      int part) {
  if (variable.is_factor()) return code_level(out, cells, count, variable, part + 1, -1);
  standardize(out, cells, count, variable.contrast.empty() ? variable.centre : 0, 0,
              1 / variable.half_range.value_or(1));
}

std::string part_name(const Variable& variable, int part) {
  return variable.is_factor() ? concat(variable.column, "=", variable.levels[part + 1])
                              : variable.label();
}

}  // namespace

int RowSet::remove_if(const std::function<bool(int)>& unwanted) {
  std::vector<int> rest;
  for (int i = 0; i < size_; ++i) {
    if (!unwanted((*this)[i])) rest.push_back((*this)[i]);
  }
  const int removed = size_ - static_cast<int>(rest.size());
  if (removed == 0) return 0;
  size_ -= removed;
  chosen_ = std::move(rest);
  places_.assign(table_rows_, -1);
  for (int i = 0; i < size_; ++i) places_[chosen_[i]] = i;
  return removed;
}

Extent RowSet::extent_of_stored(const Column& column, std::span<const double> weights) const {
  Extent extent{.count = static_cast<std::size_t>(size_)};
  int stored = 0;
  for_each_stored(column, [&](int place, double value) {
    ++stored;
    extent.least = std::min(extent.least, value);
    extent.most = std::max(extent.most, value);
    extent.count -= std::isnan(value) ? 1 : 0;
    extent.excess += value * (weights.empty() ? 1 : weights[place]);
  });
  if (stored < size_) {
    extent.least = std::min(extent.least, 0.0);
    extent.most = std::max(extent.most, 0.0);
  }
  return extent;
}

const double* RowSet::read(const Column& column, int first, int count, double* buffer) const {
  if (column.stored_rows) {
    const std::span<const int> stored = *column.stored_rows;
    std::fill_n(buffer, count, 0.0);
    auto row = std::lower_bound(stored.begin(), stored.end(), (*this)[first]);
    for (const int last = (*this)[first + count - 1]; row != stored.end() && *row <= last; ++row) {
      if (place_of(*row) >= 0) buffer[place_of(*row) - first] = column.cells[row - stored.begin()];
    }
    return buffer;
  }
  if (chosen_.empty() && column.stride == 1) return column.cells + first;
  const double* cells = column.cells;
  const std::ptrdiff_t stride = column.stride;
  if (chosen_.empty()) {
    constexpr int rows_ahead = block / 2;  // The processor alone keeps too few reads in flight.
    cells += first * stride;
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      __builtin_prefetch(cells + (i + rows_ahead) * stride, 0, 2);
      buffer[i] = cells[i * stride];
    }
  } else {
    const int* rows = &chosen_[first];
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) buffer[i] = cells[rows[i] * stride];
  }
  return buffer;
}

bool RowSet::read_together(std::span<const Column> columns, int first, int count,
                           Columns<double> out) const {
  if (!chosen_.empty() || columns.size() < simd::width || columns[0].stored_rows) return false;
  const std::ptrdiff_t stride = columns[0].stride;
  for (int j = 1; j < simd::width; ++j) {
    if (columns[j].cells != columns[0].cells + j || columns[j].stride != stride) return false;
  }
  transpose(out, columns[0].cells + first * stride, stride, count);
  return true;
}

std::vector<Extent> RowSet::extents(const std::vector<Column>& columns, int threads) const {
  std::vector<Extent> extents(columns.size());
  if (std::any_of(columns.begin(), columns.end(),
                  [](const Column& one) { return one.stored_rows; })) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      extents[j] = columns[j].stored_rows ? extent_of_stored(columns[j], {})
                                          : this->extents({columns[j]}, 1)[0];
    }
    return extents;
  }
  for_each_tile(columns.size(), threads, [&](const Tile& tile) {
    for (int j = tile.first_column, end = j + tile.columns; j < end;) {
      if (read_together(std::span(columns).subspan(j, end - j), tile.first, tile.count,
                        tile.buffer)) {
        for (int k = 0; k < simd::width; ++k)
          widen(extents[j++], tile.buffer[k], nullptr, tile.count);
      } else {
        widen(extents[j], read(columns[j], tile.first, tile.count, tile.buffer[0]), nullptr,
              tile.count);
        ++j;
      }
    }
  });
  return extents;
}

void RowSet::for_each_tile(std::size_t columns, int threads,
                           const std::function<void(const Tile&)>& visit) const {
  // Wide tiles suit a row-major table, but each thread should have some, if they are worth
  // starting.
  constexpr int widest = 64;
  constexpr std::size_t cells_for_threads = 1 << 18;
  if (columns * size_ < cells_for_threads) threads = 1;
  const int total = static_cast<int>(columns);
  const int group = std::clamp(simd::padded((total + threads - 1) / threads), simd::width, widest);
  parallel_for((total + group - 1) / group, threads, [&](std::size_t task) {
    constexpr int stride = block + 2 * simd::width;
    std::array<double, simd::width * stride> buffer;
    const int first_column = static_cast<int>(task) * group;
    for (int first = 0; first < size_; first += block) {
      visit({first_column,
             std::min(group, total - first_column),
             first,
             std::min(block, size_ - first),
             {buffer.data(), stride, simd::width}});
    }
  });
}

int Frame::width(const Term& term) const {
  return variables[term.first].width() * (term.is_product() ? variables[term.second].width() : 1);
}

std::string Frame::column_name(const Term& term, int part) const {
  const Variable& a = variables[term.first];
  if (!term.is_product()) return a.is_factor() ? part_name(a, part) : term.name;
  const Variable& b = variables[term.second];
  if (!a.is_factor() && !b.is_factor()) return term.name;
  return concat(part_name(a, part % a.width()), ":", part_name(b, part / a.width()));
}

const double* Frame::read(const Term& term, int part, int first, int count, double* buffer) const {
  const Variable& a = variables[term.first];
  const double* values = rows.read(cells[term.first], first, count, buffer);
  if (!term.is_product()) {
    if (!a.is_factor()) return values;
    code_level(buffer, values, count, a, part + 1, 0);
    return buffer;
  }
  code_for_product(buffer, values, count, a, part % a.width());
  std::array<double, RowSet::block> other;
  values = rows.read(cells[term.second], first, count, other.data());
  code_for_product(other.data(), values, count, variables[term.second], part / a.width());
  multiply(buffer, other.data(), count);
  return buffer;
}

}  // namespace varsieve
