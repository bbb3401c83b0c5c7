#pragma once

#include <algorithm>
#include <span>

#include "model/subset.hpp"

namespace varsieve {

/// A lower bound on the loss of the models below a node.
///
/// `at(r)` holds for those that add r terms of one coefficient each. One that adds e coefficients
/// more may be lower by e times the toll that was set, though never below `floor`.
struct LossBound {
  double floor = 0;
  double start = 0;
  double price = 0;

  double sloping(int added) const { return start - price * added; }
  double at(int added) const { return std::max(floor, sloping(added)); }
};

/// Where a bound needs to be tight.
struct Demand {
  /// The numbers of added terms that are still of interest.
  int fewest = 0;
  int most = 0;
  /// How fast the loss to beat falls with each term over that range, if that is known.
  double slope = 0;
};

/// What branching on a free term promises.
struct Outlook {
  int term = 0;
  /// Branching on the largest makes for a small tree.
  double priority = 0;
  /// The sloping part of the bound rises by at least this much if the term is fixed, or dropped.
  double rise_if_fixed = 0;
  double rise_if_dropped = 0;
};

/// Receives the models that a scan cannot rule out.
class ScanSink {
 public:
  virtual ~ScanSink() = default;
  /// The loss above which a model with so many added terms and this rank is of no interest.
  virtual double limit(int added, int df) = 0;
  /// `least` is no worse than the true fit of the node's fixed terms with `added`.
  virtual void consider(std::span<const int> added, Fit least) = 0;
};

/// A path through the tree of subsets, for branch and bound. At each node some terms are *fixed*
/// in the model, some are *free*, and the rest are out. A family supplies the arithmetic here, and
/// the search decides where to go.
class SubsetTree {
 public:
  virtual ~SubsetTree() = default;

  virtual void start(std::span<const int> fixed, std::span<const int> free) = 0;
  /// Moves to a child in which `term` is fixed, keeping this node for `ascend`.
  virtual void descend(int term) = 0;
  virtual void ascend() = 0;
  /// Whether there is memory for another level.
  virtual bool can_descend() const = 0;
  /// These two change the node in place.
  virtual void fix(int term) = 0;
  virtual void drop(int term) = 0;

  /// Readies the node for the calls below, for models that add at most so many terms. It may drop
  /// free terms that the fixed ones determine.
  virtual void prepare(int most_added) = 0;
  virtual std::span<const int> fixed_terms() const = 0;
  virtual std::span<const int> free_terms() const = 0;
  /// The rank of the fixed terms.
  virtual int df() const = 0;
  /// Passes on every model with exactly so many added terms that might beat the sink's limit.
  /// Returns false if it has no quick way to try them all.
  virtual bool scan(int added, ScanSink& sink) = 0;
  /// Whether any free term has several coefficients, and the bound can charge for them.
  virtual bool has_groups() const = 0;
  /// Every model below has a loss between these two.
  virtual double floor() const = 0;
  virtual double ceiling() const = 0;
  /// Sets what the calls below charge for each of a term's coefficients after its first.
  virtual void set_toll(double toll) = 0;
  virtual LossBound bound() const = 0;
  /// Spends a little work on the bound. Returns false if there is nothing to gain.
  virtual bool tighten(const Demand& demand) = 0;
  virtual std::span<const Outlook> outlook() = 0;

  /// The work done so far, in units of about a nanosecond, but counted so that it repeats.
  virtual double work() const = 0;
};

}  // namespace varsieve
