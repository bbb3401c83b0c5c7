#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "support/simulation.hpp"

namespace varsieve::testing {

/// Rows of `data`, borrowed.
inline Dataset slice(Dataset data, std::size_t first, std::size_t count) {
  for (Column& column : data.columns) {
    column.cells += first;
    column.rows = std::min(count, column.rows - first);
  }
  data.lines.clear();
  return data;
}

inline Summary in_chunks(const Dataset& data, const Options& options, std::size_t rows) {
  Summary summary(SummaryOptions::serving(options));
  for (std::size_t first = 0; first < data.rows(); first += rows)
    summary.add(slice(data, first, rows));
  return summary;
}

inline void expect_close(double found, double wanted, double tolerance = 1e-8) {
  if (found == wanted || (std::isnan(found) && std::isnan(wanted))) return;
  EXPECT_NEAR(found, wanted, tolerance * std::max(std::abs(wanted), 1e-3));
}

inline Names codes_of(const std::vector<Note>& notes) {
  Names codes;
  for (const Note& note : notes) codes.push_back(note.code);
  return codes;
}

inline void expect_same(const Selection& found, const Selection& wanted, double tolerance = 1e-8) {
  ASSERT_EQ(found.selected, wanted.selected);
  EXPECT_EQ(found.rows_used, wanted.rows_used);
  EXPECT_EQ(found.candidates, wanted.candidates);
  EXPECT_THAT(codes_of(found.notes), ::testing::UnorderedElementsAreArray(codes_of(wanted.notes)));
  expect_close(found.rss, wanted.rss, tolerance);
  expect_close(found.criterion, wanted.criterion, tolerance);
  ASSERT_EQ(found.coefficients.size(), wanted.coefficients.size());
  for (std::size_t i = 0; i < wanted.coefficients.size(); ++i) {
    EXPECT_EQ(found.coefficients[i].name, wanted.coefficients[i].name);
    expect_close(found.coefficients[i].value, wanted.coefficients[i].value, tolerance);
  }
  for (std::size_t v = 0; v < wanted.model.variables.size(); ++v) {
    const Variable& variable = wanted.model.variables[v];
    expect_close(found.model.variables[v].centre, variable.centre);
    EXPECT_THAT(found.model.variables[v].shares,
                ::testing::Pointwise(::testing::DoubleNear(1e-12), variable.shares));
  }
  ASSERT_EQ(found.cv.size(), wanted.cv.size());
  for (std::size_t i = 0; i < wanted.cv.size(); ++i)
    expect_close(found.cv[i].error, wanted.cv[i].error, tolerance);
}

}  // namespace varsieve::testing
