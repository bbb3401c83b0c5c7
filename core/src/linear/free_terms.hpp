#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Neighbouring columns that leave a node. A single one is replaced by the last, which is quick;
/// several make the rest close up, which keeps each term's columns together.
struct Gap {
  int first;
  int width;

  /// Closes the gap in each column of `vectors`.
  void close_rows(Matrix& vectors) const;
  /// Closes it in both directions of a square matrix.
  void close(Matrix& square) const;
};

/// Where the columns of a node's free terms lie. Terms of several columns come first.
class FreeTerms {
 public:
  void clear();
  void append(int term, int width);
  Gap gap_of(int term) const;
  void remove(int term);

  std::span<const int> terms() const { return terms_; }
  int size() const { return static_cast<int>(terms_.size()); }
  int columns() const { return starts_.back(); }
  int first(int slot) const { return starts_[slot]; }
  int end(int slot) const { return starts_[slot + 1]; }
  int width(int slot) const { return end(slot) - first(slot); }
  bool has_groups() const { return columns() > size(); }

 private:
  int slot_of(int term) const;

  std::vector<int> terms_;
  std::vector<int> starts_{0};
};

}  // namespace varsieve
