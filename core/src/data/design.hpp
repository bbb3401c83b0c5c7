#pragma once

#include <span>
#include <vector>

#include "data/terms.hpp"
#include "numeric/matrix.hpp"

namespace varsieve {

/// The model matrix and the response of a table, computed a block at a time and never stored.
/// Each column is centred, scaled to about unit size and multiplied by the roots of the weights.
class Design {
 public:
  /// Encodes `data`, which must outlive the design.
  Design(const Dataset& data, const Options& options, Job& job);

  const Frame& frame() const { return frame_; }
  int rows() const { return frame_.rows.size(); }
  /// The n of a criterion: the rows, or the sum of their weights if those are frequencies.
  int observations() const { return observations_; }
  const std::vector<Term>& terms() const { return list_.terms; }
  bool is_kept(int term) const { return list_.kept[term]; }
  /// The response counts as a last term, of one column.
  int response() const { return static_cast<int>(list_.terms.size()); }
  int first_column(int term) const { return starts_[term]; }
  int width(int term) const { return starts_[term + 1] - starts_[term]; }

  /// Writes `count` rows from `first`, at most a block, of some columns.
  void fill(Columns<double> out, std::span<const int> columns, int first, int count) const;

  double mean(int column) const { return columns_[column].shift + columns_[column].offset; }
  /// What a column's own units were multiplied by. Zero for a constant column.
  double factor(int column) const { return columns_[column].factor; }
  /// What the weights were divided by, and what they then add up to.
  double weight_unit() const { return weight_unit_; }
  double total_weight() const { return total_weight_; }

 private:
  struct ColumnScaling {
    int term = 0;
    /// The mean is the sum of these two.
    double shift = 0;
    double offset = 0;
    double factor = 0;
  };

  bool read_together(std::span<const int> columns, int first, int count, Columns<double> out) const;
  const Term& term_of(int column) const;
  const double* read(int column, int first, int count, double* buffer) const;
  std::vector<Extent> measure_columns(const Sample& sample, int threads) const;
  void scale_column(int column, const Extent& extent);

  Frame frame_;
  TermList list_;
  Term response_term_;
  std::vector<int> starts_;
  std::vector<ColumnScaling> columns_;
  std::vector<double> root_weights_;
  int observations_ = 0;
  double weight_unit_ = 1;
  double total_weight_ = 0;
};

}  // namespace varsieve
