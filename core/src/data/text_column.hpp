#pragma once

#include <optional>

#include "base/job.hpp"
#include "data/cell.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve {

/// What to do with levels that differ only in letter case.
enum class LevelCase {
  /// Merge respellings of a word (Male, male); refuse where case may carry meaning (AA, Aa).
  automatic,
  merge,
  keep,
};

/// Decides what a text column of `data` holds. Returns numbers (for numerals, and for ISO dates
/// as days since 1970-01-01), a factor, or nothing for an identifier, which it notes in `job`.
/// Throws `InputError` for a mostly numeric column with a stray cell.
std::optional<Column> interpret_text(const Dataset& data, const Column& column,
                                     LevelCase level_case, Job& job);

/// The values of a column of numbers, or of text that is all numerals, ISO dates or truth values.
std::optional<Column> numbers_in(const Column& column);

/// Whether a column with so many different texts in so many rows names the rows.
bool is_identifier(double texts, double rows);

/// Any column of `data` as a factor. Levels of text are in byte order, and levels of numbers in
/// numeric order; a factor keeps its own.
Column as_factor(const Dataset& data, const Column& column, LevelCase level_case, Job& job);

/// Any column of `data` as numbers, or an `InputError` at the first cell that is none.
Column as_numbers(const Dataset& data, const Column& column, Job& job);

}  // namespace varsieve
