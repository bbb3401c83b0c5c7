#include "linear/free_terms.hpp"

#include <algorithm>
#include <cassert>

namespace varsieve {

void Gap::close_rows(Matrix& vectors) const {
  const int rows = vectors.rows() - width;
  const Columns<double> columns = vectors.columns();
  for (int j = 0; j < columns.count; ++j) {
    double* column = columns[j];
    if (width == 1) {
      column[first] = column[rows];
      column[rows] = 0;
    } else {
      std::fill_n(std::copy(column + first + width, column + rows + width, column + first), width,
                  0.0);
    }
  }
  vectors.shrink(rows, columns.count);
}

void Gap::close(Matrix& square) const {
  const int size = square.rows();
  for (int from = width == 1 ? std::max(size - 1, first + 1) : first + width, to = first;
       from < size; ++from, ++to) {
    std::copy_n(square.col(from), size, square.col(to));
  }
  square.shrink(size, size - width);
  close_rows(square);
}

void FreeTerms::clear() {
  terms_.clear();
  starts_.resize(1);
}

void FreeTerms::append(int term, int width) {
  assert(width == 1 || terms_.empty() || this->width(size() - 1) > 1);
  terms_.push_back(term);
  starts_.push_back(columns() + width);
}

int FreeTerms::slot_of(int term) const {
  return static_cast<int>(std::find(terms_.begin(), terms_.end(), term) - terms_.begin());
}

Gap FreeTerms::gap_of(int term) const {
  const int slot = slot_of(term);
  return {first(slot), width(slot)};
}

void FreeTerms::remove(int term) {
  const int slot = slot_of(term);
  const int lost = width(slot);
  if (lost == 1) {
    terms_[slot] = terms_.back();
  } else {
    for (int next = slot + 1; next < size(); ++next) {
      terms_[next - 1] = terms_[next];
      starts_[next] = starts_[next + 1] - lost;
    }
  }
  terms_.pop_back();
  starts_.pop_back();
}

}  // namespace varsieve
