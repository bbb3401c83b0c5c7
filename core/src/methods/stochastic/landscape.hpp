#pragma once

#include <cmath>
#include <functional>
#include <random>
#include <set>
#include <span>
#include <vector>

#include "model/constraints.hpp"

namespace varsieve {

using Random = std::mt19937_64;

/// A whole number below `count`, and a number in [0, 1), the same under every standard library.
inline int draw_below(int count, Random& random) {
  return static_cast<int>(random() % static_cast<std::uint64_t>(count));
}
inline double draw_share(Random& random) {
  return static_cast<double>(random() >> 11U) * 0x1p-53;
}
/// How many trials fail before one succeeds, if each has this chance.
inline double draw_failures(double chance, Random& random) {
  return chance < 1 ? std::floor(std::log(1 - draw_share(random)) / std::log1p(-chance)) : 0;
}

struct Scored {
  double score;
  Subset terms;

  /// Ties go to fewer terms, and then to earlier ones.
  bool operator<(const Scored& other) const {
    if (score != other.score) return score < other.score;
    return terms.size() != other.terms.size() ? terms.size() < other.terms.size()
                                              : terms < other.terms;
  }
};

/// Whether score `a` is below `b` by more than rounding.
bool is_below(double a, double b);

/// Scores over subsets, smaller being better, and one position among them. It is all that a
/// stochastic search sees, be the scores a criterion or the user's own.
///
/// A move is a few terms to flip. Under heredity a product that comes in brings the parents that it
/// needs, and a parent that goes takes its products, so that no model is out of reach. A move that
/// the constraints forbid scores infinity.
class Landscape {
 public:
  /// Passes a term and its score, and may lower the ceiling that it was given.
  using Visitor = std::function<void(int term, double score)>;

  /// The terms that may end a move.
  struct Partners {
    int first = 0;
    bool only_absent = false;
    /// Set by `scan` if heredity adds to the move, since a main effect may then spare it that.
    bool mains_alter_move = false;
  };

  Landscape(const Constraints& constraints, int terms)
      : constraints_(&constraints), present_(terms) {}
  virtual ~Landscape() = default;

  const Constraints& constraints() const { return *constraints_; }
  /// `constraints` must outlive their use. The position may then break them, until `start_at`.
  void set_constraints(const Constraints& constraints) { constraints_ = &constraints; }
  int terms() const { return static_cast<int>(present_.size()); }
  bool has(int term) const { return present_[term] != 0; }
  const Scored& position() const { return position_; }
  /// How many models have been scored, and a measure of all work in units of about a nanosecond.
  double scored() const { return scored_; }
  virtual double work() const = 0;
  /// Whether scoring a model takes passes over the rows.
  virtual bool has_costly_scores() const { return false; }

  /// Leaves out any of `terms` that adds nothing to the others.
  void start_at(const Subset& terms);
  double score_after(std::span<const int> move);
  Subset model_after(std::span<const int> move) const;
  /// Scores any allowed model, in time that grows with its distance from the position.
  double score_of(const Subset& terms);
  /// Visits each partner that makes with `move` a move that scores below `ceiling`. A swap
  /// brings in no product whose parents it would have to bring too.
  void scan(std::span<const int> move, Partners partners, const double& ceiling,
            const Visitor& visit);
  void make(std::span<const int> move);
  /// The flips that lead to `terms`.
  std::vector<int> way_to(const Subset& terms) const;

 protected:
  /// Returns the terms that it now has.
  virtual Subset reset(const Subset& terms) = 0;
  virtual void flip(std::span<const int> flips) = 0;
  /// `size` is that of the model after the flips.
  virtual double evaluate(std::span<const int> flips, int size) = 0;
  /// Does the work of `scan` for all plain partners at once, if it can. `size` is that after
  /// `flips`.
  virtual bool scan_quickly(std::span<const int> /*flips*/, int /*size*/,
                            const Partners& /*partners*/, const double& /*ceiling*/,
                            const Visitor& /*visit*/) {
    return false;
  }
  /// Whether `term` may end the move of these flips, and heredity then changes nothing else.
  bool is_plain_partner(int term, std::span<const int> flips, const Partners& partners) const;
  int size_after(std::span<const int> flips) const;
  /// The work of choosing and checking the models that were scored one by one.
  double overhead() const { return overhead_; }

 private:
  bool is_partner(int term, std::span<const int> move, const Partners& partners) const;
  bool has_after(int term, std::span<const int> flips) const;
  /// Whether `term` has the parents that it needs after `flips`.
  bool is_supported(int term, std::span<const int> flips) const;
  /// Whether `flips` could leave a term of the position without its parents.
  bool may_orphan(std::span<const int> flips) const;
  /// Whether `flips` respect the kept terms and heredity.
  bool is_legal(std::span<const int> flips) const;
  /// The move, with what heredity adds to it.
  std::vector<int> completed(std::span<const int> move) const;

  const Constraints* constraints_;
  std::vector<char> present_;
  Scored position_{};
  /// False if a start had to leave out a parent, which the other terms determine.
  bool is_hereditary_ = true;
  double scored_ = 0;
  double overhead_ = 0;
};

/// The best few distinct models met.
class Hall {
 public:
  explicit Hall(std::size_t capacity) : capacity_(capacity) {}

  /// The score that a model has to beat to enter.
  double ceiling() const;
  void offer(const Scored& model);
  const std::set<Scored>& models() const { return models_; }

 private:
  std::size_t capacity_;
  std::set<Scored> models_;
  std::set<Subset> listed_;
};

}  // namespace varsieve
