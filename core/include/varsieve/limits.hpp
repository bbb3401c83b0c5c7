#pragma once

#include <cstddef>

/// Input past any of these limits is refused before memory is set aside for it.
namespace varsieve::limits {

/// Columns of a table.
inline constexpr std::size_t columns = 1'000'000;
/// Rows of a table.
inline constexpr std::size_t rows = 2'000'000'000;
/// Bytes in one cell of a file.
inline constexpr std::size_t field_bytes = 1 << 20;
/// Levels of one factor.
inline constexpr std::size_t levels = 2'000;
/// Columns of the model matrix, once factors and interactions are expanded.
inline constexpr std::size_t expanded_columns = 1'000'000;
/// Cells of the matrix that a search holds in memory (8 GiB).
inline constexpr std::size_t working_cells = std::size_t{1} << 30;
/// Columns of a summary, once factors and interactions are expanded.
inline constexpr std::size_t summary_columns = 8'192;
/// Cells of a summary, over all its folds (1 GiB).
inline constexpr std::size_t summary_cells = std::size_t{1} << 27;
/// Points of a grid.
inline constexpr std::size_t grid = 10'000;
/// Folds, repeats or permutations.
inline constexpr std::size_t resamples = 100'000;
/// Columns that a path has in hand at once, since it holds all their products (2 GiB).
inline constexpr std::size_t path_columns = 16'384;
/// Models in a list of the best.
inline constexpr std::size_t top = 10'000;

}  // namespace varsieve::limits
