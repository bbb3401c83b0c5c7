#pragma once

#include <memory>
#include <span>
#include <vector>

#include "predictors/standardization.hpp"

namespace varsieve {

/// The products of every column with a residual, each to within an error that is certain.
struct GradientEstimate {
  std::vector<double> values;
  std::vector<double> errors;
};

/// Standard columns X and a response y, as path solvers see them: through inner products alone,
/// since those come from moments, a dense table or a sparse one in very different ways.
///
/// A solver *holds* the few columns that it works on, and only looks at the rest to check that they
/// stay out. The gradient at coefficients b is X'(y - Xb). One solver uses an instance at a time.
class Predictors {
 public:
  Predictors(const Blocks& blocks, Standardization standardization)
      : blocks_(blocks), standardization_(std::move(standardization)), cross_(blocks.columns()) {}
  virtual ~Predictors() = default;

  const Blocks& blocks() const { return blocks_; }
  const Standardization& standardization() const { return standardization_; }
  /// X'y and y'y.
  const std::vector<double>& cross() const { return cross_; }
  double null_loss() const { return null_loss_; }
  /// Whether it costs little to hold every column.
  virtual bool is_small() const = 0;

  /// Holds the columns of `held` from `first_new`, which are whole blocks. Sets out[j][i] to the
  /// product of held[first_new + j] with held[i], at least for i <= first_new + j.
  virtual void hold(std::span<const int> held, int first_new, Columns<double> out) = 0;
  /// The gradient at coefficients of the held columns. It is exact unless overridden, and may
  /// then save work by adding errors up to `slack`.
  virtual void estimate(std::span<const int> held, std::span<const double> coefficients,
                        double slack, GradientEstimate& out);
  /// Makes one block of the latest estimate exact.
  virtual void confirm(int /*block*/, GradientEstimate& /*estimate*/) {}
  /// X'X times a vector with `values` in `columns`, exactly.
  virtual void multiply(std::span<const int> columns, std::span<const double> values,
                        std::span<double> out) = 0;

 protected:
  const Blocks& blocks_;
  Standardization standardization_;
  std::vector<double> cross_;
  double null_loss_ = 0;
};

/// Whether all products of pairs of columns take little time or memory beside the table itself.
bool suits_moments(const Design& design);

/// For least squares. `design` and `blocks` must outlive the result.
std::unique_ptr<Predictors> make_predictors(const Design& design, const Blocks& blocks, Job& job);

}  // namespace varsieve
