#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace varsieve::pooling {

/// What a column holds in some rows: numbers or levels, or neither if it is empty there.
struct Inventory {
  /// Enough to tell a constant, a two-valued number and a code from a measurement.
  static constexpr std::size_t most_values = 14;

  /// Some of its different numbers, in order, with the least and the largest.
  std::vector<double> values = {};
  std::vector<std::string> levels = {};
  /// For each level, its rows or their weight.
  std::vector<double> amounts = {};

  void add(double value);
  /// New levels come last.
  void merge(const Inventory& other);
  /// Puts the levels in byte order.
  void sort_levels();
};

/// What is known of a column from all the rows so far.
struct Profile {
  enum class Kind { unused, empty, numbers, text, factor };

  std::string name;
  Kind kind = Kind::unused;
  /// The extremes, or the rows of each spelling. Empty once there are too many of those.
  Inventory seen = {};
  /// Rows with a value, and rows of positive weight without one.
  double filled = 0;
  double missing = 0;
  /// How many spellings there are or, once there are too many to list, at most.
  double spellings = 0;
  /// Whether it has looked so like an identifier that its levels were given no columns.
  bool uncoded = false;

  bool has_levels() const { return kind == Kind::text || kind == Kind::factor; }
  bool is_unlisted() const;
  bool looks_like_identifier() const;
  /// Whether it may yet be set aside, so that a gap in it would not cost its row.
  bool may_be_useless() const;
  /// The kinds must agree. `categorical` says that the column is no identifier.
  void merge(const Profile& other, bool categorical);
};

}  // namespace varsieve::pooling
