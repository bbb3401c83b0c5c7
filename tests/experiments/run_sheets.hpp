#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "io/table_reader.hpp"
#include "support/simulation.hpp"
#include "varsieve/design.hpp"

namespace varsieve::testing {

using Rows = std::vector<Vector>;

inline Dataset parse_csv(const std::string& text) {
  Job job;
  return io::parse_table(text, "runs.csv", {}, job);
}

inline Rows numbers_in(const Table& sheet) {
  Rows rows;
  for (const List& row : sheet.rows) rows.push_back(Value(row).numbers());
  return rows;
}

/// Of X'X plus a ridge on all but the intercept, by elimination in extended precision.
inline double log_det_by_elimination(Rows rows, bool pairs, double ridge = 0) {
  for (Vector& row : rows) {
    const std::size_t factors = row.size();
    for (std::size_t a = 0; pairs && a < factors; ++a) {
      for (std::size_t b = a + 1; b < factors; ++b) row.push_back(row[a] * row[b]);
    }
    row.insert(row.begin(), 1);
  }
  const std::size_t size = rows[0].size();
  std::vector gram(size, std::vector<long double>(size));
  for (std::size_t i = 0; i < size; ++i) {
    gram[i][i] = i > 0 ? ridge : 0;
    for (const Vector& row : rows) {
      for (std::size_t j = 0; j < size; ++j) gram[i][j] += row[i] * row[j];
    }
  }
  long double log_det = 0;
  for (std::size_t k = 0; k < size; ++k) {
    if (gram[k][k] < 1e-9) return -HUGE_VAL;
    log_det += std::log(gram[k][k]);
    for (std::size_t i = k + 1; i < size; ++i) {
      const long double share = gram[i][k] / gram[k][k];
      for (std::size_t j = k; j < size; ++j) gram[i][j] -= share * gram[k][j];
    }
  }
  return static_cast<double>(log_det);
}

inline auto is_refused_with(const std::string& words) {
  return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words));
}

}  // namespace varsieve::testing
