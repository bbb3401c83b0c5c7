#pragma once

#include <memory>
#include <optional>

#include "inference/unit_columns.hpp"

namespace varsieve::selective {

/// The column that enters at one step.
struct Entry {
  int column = 0;
  double sign = 1;
  /// The root of the fall in RSS, and its slope in the offset.
  double gain = 0;
  double gain_slope = 0;
  /// What made the column win: the gain or, for least angle regression, the knot.
  double score = 0;
};

/// Follows forward selection or least angle regression on single columns, for any response on a
/// line. A step that was taken before costs time linear in the columns, and no pass over the rows.
/// Copies share what has been computed, and may go to different threads.
class EntryTracer {
 public:
  /// `columns` must outlive it, as must the ground, whose basis need hold only the response.
  EntryTracer(const Ground& ground, const UnitColumns& columns, bool least_angle, int threads);

  /// A copy for the line along `direction`, which lies in the span of the columns taken so far.
  EntryTracer along(const std::vector<double>& direction) const;
  /// Goes back to the kept columns, for the response at this offset.
  void restart(double offset);

  /// Nothing once no column can improve the fit.
  std::optional<Entry> next() const;
  /// Adds what makes `entry` the next, with its sign. With `all_signs`, least angle regression
  /// fixes those of the columns that stay out too, as the published test does.
  void require(const Entry& entry, bool all_signs, Conditions& conditions) const;
  /// How far the knot of `entry` could fall before another column entered first.
  double least_knot(const Entry& entry);
  void take(const Entry& entry);

 private:
  /// Orthonormal directions that span every column ever taken, and their products with all columns.
  struct Directions {
    Matrix q;
    Matrix products;
  };
  /// What taking a column does, which depends on the columns before it but not on the response.
  struct Stage {
    int column = -1;
    /// Its residual's length, and that residual's unit vector in terms of `Directions`.
    double length = 0;
    std::vector<double> coordinates = {};
    /// For each column: its product with that vector, and the length of its residual afterwards,
    /// which is zero if it can no longer enter.
    std::vector<double> products = {};
    std::vector<double> lengths = {};
  };

  const std::vector<double>& lengths() const { return stages_[depth_]->lengths; }
  /// What a column's product with the residual is divided by, to give its score.
  double divisor(int column) const;
  void span(int column);
  const Stage& stage_for(int column);
  const Stage& advance(int column);

  const Basis* basis_;
  const UnitColumns* columns_;
  bool least_angle_;
  int threads_;
  std::shared_ptr<Directions> directions_;
  std::vector<char> spanned_;
  /// The first is for no column, and the kept ones follow.
  std::vector<std::shared_ptr<const Stage>> stages_;
  int kept_depth_ = 0;
  /// The products of each column with the observed response, and with the line's direction.
  std::vector<double> observed_;
  std::vector<double> aim_;

  double offset_ = 0;
  int depth_ = 0;
  /// The products of each column's residual with the response and with the direction; and of each
  /// column with the equiangular vector.
  std::vector<double> cross_;
  std::vector<double> slopes_;
  std::vector<double> angles_;
};

}  // namespace varsieve::selective
