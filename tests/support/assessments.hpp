#pragma once

#include <limits>
#include <string_view>

#include "support/simulation.hpp"
#include "varsieve/assess.hpp"

namespace varsieve::testing {

/// Each row of `data` so many times.
inline Dataset repeated(const Dataset& data, const std::vector<int>& counts) {
  Dataset out{.response = data.response};
  for (const Column& column : data.columns) {
    Vector cells;
    for (std::size_t row = 0; row < counts.size(); ++row)
      cells.insert(cells.end(), counts[row], column[row]);
    Column& copy = out.columns.emplace_back(Column::numbers(column.name, std::move(cells)));
    copy.kind = column.kind;
    copy.levels = column.levels;
  }
  return out;
}

inline Dataset with_added(Dataset data, const std::string& name, Vector values) {
  data.columns.push_back(Column::numbers(name, std::move(values)));
  return data;
}

/// NaN if there is none.
inline double estimate_of(const Assessment& assessment, std::string_view method,
                          std::string_view loss, std::string_view estimator) {
  for (const ErrorEstimate& one : assessment.estimates) {
    if (one.method == method && one.loss == loss && one.estimator == estimator) return one.value;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace varsieve::testing
