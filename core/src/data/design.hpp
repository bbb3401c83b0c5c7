#pragma once

#include <span>
#include <vector>

#include "data/digest.hpp"
#include "data/terms.hpp"
#include "numeric/matrix.hpp"

namespace varsieve {

/// All that least squares needs of some rows of a design.
struct Moments {
  /// The upper triangle of the centred products of its columns and response.
  Matrix gram;
  /// In the data's own units.
  std::vector<double> means;
  double total_weight = 0;
};

/// The model matrix and the response of a table, computed a block at a time and never stored.
/// Each column is centred, scaled to about unit size and multiplied by the roots of the weights.
class Design {
 public:
  /// Encodes `data`, which must outlive the design.
  Design(const Dataset& data, const Options& options, Job& job);

  /// The same terms and coding on fewer rows, centred and scaled afresh. `unwanted` takes a place
  /// among this design's rows.
  Design without_rows(const std::function<bool(int)>& unwanted, int threads) const;

  /// Likewise, but each row stands for `counts` observations, whatever its weight was.
  Design recounted(std::span<const int> counts, int threads) const;

  /// The same observations in more rows, none of which stands for more than `bundle` of them.
  Design unpacked(int bundle) const;

  /// The same terms, encoded afresh from each row taken `counts` times. A level that those rows
  /// lack is gone, and counts as unseen in the other rows of the frame's cells.
  Design resampled(std::span<const int> counts, int threads) const;
  /// The same terms and coding, known only by the well-conditioned moments of some rows. It serves
  /// least squares alone, and has no cells to read.
  Design summarized(Moments moments, int rows, int observations) const;
  /// Null unless the design is summarized.
  const Matrix* gram() const { return gram_.get(); }

  /// The same terms on other rows, which are known only by their digests, and coded as `variables`
  /// say. It serves least squares alone, however ill-conditioned, and has no cells to read.
  Design digested(std::vector<Variable> variables, DigestedRows rows) const;
  /// Null unless the design is digested. The next two are for such a design.
  const DigestedRows* digests() const { return digests_.get(); }
  /// On the other folds of that part's repeat.
  Design without_digest(int part) const;
  /// The weighted sum of a fit's squared errors on the rows of one part.
  double squared_error(int part, std::span<const int> columns, std::span<const double> coefficients,
                       double intercept) const;
  bool has_cells() const { return !gram_ && !digests_; }

  /// Keeps only these terms, which are in increasing order.
  void retain(std::span<const int> terms);

  /// How many terms that has removed.
  int screened() const { return screened_; }

  const Frame& frame() const { return frame_; }
  bool is_binomial() const { return !frame_.classes.empty(); }
  /// Of a binary response: the rows with the event, counted as `observations` are.
  int events() const;
  /// The column whose equal cells mark rows that stay in one fold, or null.
  const Column* groups() const { return groups_ ? &*groups_ : nullptr; }
  int rows() const { return frame_.rows.size(); }
  /// Whether its rows are some of another design's, and not all that a table offered.
  bool is_resample() const { return is_resample_; }
  /// The n of a criterion: the rows, or the sum of their weights if those are frequencies.
  int observations() const { return observations_; }
  const std::vector<Term>& terms() const { return list_.terms; }
  bool is_kept(int term) const { return list_.kept[term]; }
  int kept_terms() const {
    return static_cast<int>(std::count(list_.kept.begin(), list_.kept.end(), true));
  }
  const std::vector<std::pair<std::string, int>>& offered() const { return list_.offered; }
  int responses() const { return frame_.responses; }
  const Variable& response_at(int j) const { return frame_.variables[j]; }
  /// The responses count as a last term, of one column each.
  int response() const { return static_cast<int>(list_.terms.size()); }
  int first_column(int term) const { return starts_[term]; }
  int width(int term) const { return starts_[term + 1] - starts_[term]; }

  /// The predictors' columns, which is also the index of the first response's.
  int columns() const { return starts_[response()]; }
  /// In order.
  std::vector<int> columns_of(std::span<const int> terms) const;
  int term_at(int column) const { return columns_[column].term; }
  /// The column of the table that a column is, if that is sparse; otherwise null.
  const Column* sparse_source(int column) const;
  bool is_sparse() const { return sparse_; }

  /// At most a block of one column in its own units, without centring or weights.
  const double* read(int column, int first, int count, double* buffer) const;
  /// A whole column likewise.
  std::vector<double> read(int column) const;
  /// The rows that `fill` offers. A digested design has a few, with the same inner products.
  int depth() const { return stand_in_ ? stand_in_->rows() : rows(); }
  /// Writes `count` rows from `first` of some columns.
  void fill(Columns<double> out, std::span<const int> columns, int first, int count) const;

  double mean(int column) const { return columns_[column].shift + columns_[column].offset; }
  /// What a column's own units were multiplied by. Zero for a constant column.
  double factor(int column) const { return columns_[column].factor; }
  /// What the weights were divided by, and what they then add up to.
  double weight_unit() const { return weight_unit_; }
  double total_weight() const { return total_weight_; }
  /// How many observations a row stands for.
  int count(int place) const { return counts_.empty() ? 1 : counts_[place]; }
  /// Whether some row stands for several observations that are independent, and not mere copies.
  bool counts_observations() const { return are_counts_independent_ && observations_ > rows(); }
  /// Where a row came from, even if the design is unpacked.
  int table_row(int place) const {
    return origins_.empty() ? frame_.rows[place] : origins_[frame_.rows[place]];
  }
  double root_weight(int place) const { return root_weights_.empty() ? 1 : root_weights_[place]; }

  /// Puts other values, one for each row, in place of the response's.
  void replace_response(std::span<const double> values);

 private:
  struct ColumnScaling {
    int term = 0;
    /// The mean is the sum of these two.
    double shift = 0;
    double offset = 0;
    double factor = 0;
    /// Its column in the digests.
    int source = 0;
  };

  bool read_together(std::span<const int> columns, int first, int count, Columns<double> out) const;
  const Term& term_of(int column) const;
  void fill_block(Columns<double> out, std::span<const int> columns, int first, int count) const;
  void lay_out_columns();
  void keep_rows(const std::function<int(int)>& times);
  void weigh_rows();
  void pool_digests(int repeat, int left_out);
  /// `known` holds the unweighted extents of the variables over these rows, or nothing.
  void scale_columns(std::span<const Extent> known, int threads);
  void scale_column(int column, const Extent& extent);

  Frame frame_;
  TermList list_;
  std::vector<Term> response_terms_;
  std::vector<int> starts_;
  std::vector<ColumnScaling> columns_;
  std::vector<double> weights_;
  std::vector<double> root_weights_;
  std::optional<Column> groups_;
  std::vector<int> counts_;
  std::vector<int> origins_;
  std::shared_ptr<const Matrix> gram_;
  std::shared_ptr<const DigestedRows> digests_;
  std::shared_ptr<const Matrix> stand_in_;
  bool sparse_ = false;
  bool is_resample_ = false;
  bool are_counts_independent_ = true;
  int screened_ = 0;
  int observations_ = 0;
  double weight_unit_ = 1;
  double total_weight_ = 0;
};

}  // namespace varsieve
