#pragma once

#include <memory>
#include <span>

#include "base/job.hpp"
#include "model/flip_state.hpp"
#include "model/subset_state.hpp"
#include "model/subset_tree.hpp"

namespace varsieve {

/// Data under one family of models. It is all that a subset search sees of either, so a new family
/// gets every search. Threads may share it, but not a state or a tree.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual int rows() const = 0;
  virtual int terms() const = 0;
  /// The coefficients that a term has on its own.
  virtual int width(int term) const = 0;
  /// The sum of the widths.
  virtual int columns() const = 0;
  /// The loss that an exact fit is given.
  virtual double exact_loss() const = 0;
  /// Whether the loss is a deviance, which needs no estimate of a variance to be judged by.
  virtual bool has_known_scale() const { return false; }
  /// Whether a fit takes passes over the rows. States then offer bounds, for the search to refine.
  virtual bool has_costly_fits() const { return false; }
  /// Fits one model from scratch, as accurately as the data allow.
  virtual Fit fit(std::span<const int> terms) const = 0;

  virtual std::unique_ptr<SubsetState> make_state() const = 0;
  virtual std::unique_ptr<FlipState> make_flip_state() const = 0;
  /// Whether flip states cost little, and may be used by several threads at once. Otherwise all
  /// states share a cache, and the calling thread alone may use them.
  virtual bool has_light_states() const = 0;
  virtual std::unique_ptr<SubsetTree> make_tree(Job& job) const = 0;
};

}  // namespace varsieve
