#pragma once

#include <map>
#include <span>
#include <vector>

#include "data/design.hpp"

namespace varsieve {

/// A linear fit in the data's own units, as the design's columns that it uses.
struct LinearFit {
  std::vector<int> columns = {};
  std::vector<double> values = {};
  double intercept = 0;
};

/// The fit's value at each row. An aliased column, whose coefficient is NaN, adds nothing.
std::vector<double> linear_predictor(const Design& design, const LinearFit& fit);

/// Runs of a design's columns that a penalty treats as one: whole terms, or single columns.
class Blocks {
 public:
  Blocks(const Design& design, bool whole_terms);

  int count() const { return static_cast<int>(starts_.size()) - 1; }
  int columns() const { return starts_.back(); }
  int first(int block) const { return starts_[block]; }
  int end(int block) const { return starts_[block + 1]; }
  int width(int block) const { return end(block) - first(block); }
  int of(int column) const;
  bool has_groups() const { return columns() > count(); }

 private:
  std::vector<int> starts_;
};

/// How a design's columns, once centred on some rows, become *standard*: of unit length, and
/// orthogonal within a block. A column that is constant, or that its block determines, becomes
/// zero. The response is centred and keeps its units, and its squared length is its variance.
class Standardization {
 public:
  /// `means` has one for each column and the response, in the data's own units.
  Standardization(const Design& design, const Blocks& blocks, std::vector<double> means,
                  double total_weight);

  /// Sets a single column's scale from its centred sum of squares, which counts as zero up to
  /// `noise`.
  void set(int column, double squares, double noise);
  /// The same for a block of several columns, from the upper triangle of their Gram matrix.
  void set(int block, const Matrix& gram, double noise);

  /// Turns the columns of a block, or their products with anything, into standard ones.
  void apply(int block, Columns<double> columns, int rows) const;
  /// What a single column is multiplied by.
  double scale(int column) const { return scales_[column]; }
  double response_scale() const { return response_scale_; }
  /// The number of a block's columns that are not zero.
  int rank(int block) const;
  /// The standard deviation of a single column in its own units.
  double deviation(int column) const;
  /// An RSS or deviance in the data's own units, from a squared length.
  double rss(double squares) const { return squares * total_weight_ * design_.weight_unit(); }

  /// Coefficients of standard columns in the data's own units. `columns` are in increasing order,
  /// and hold whole blocks. `centre` is the fit at their means, by default the response's mean.
  LinearFit restore(std::span<const int> columns, std::span<const double> values,
                    std::optional<double> centre = {}) const;

 private:
  const Design& design_;
  const Blocks& blocks_;
  std::vector<double> means_;
  double total_weight_;
  double response_scale_;
  std::vector<double> scales_;
  /// For blocks of several columns: an upper triangular matrix to multiply them by.
  std::map<int, Matrix> whiteners_;
};

/// The means of a design's columns and response.
std::vector<double> means_of(const Design& design);

}  // namespace varsieve
