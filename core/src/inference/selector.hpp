#pragma once

#include <algorithm>
#include <memory>

#include "inference/event.hpp"
#include "inference/model_span.hpp"
#include "selection/candidates.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::selective {

/// The data on which a selector works. Terms are numbered as candidates.
struct Ground {
  Basis basis;
  Candidates candidates;
  Noise noise = {};

  const Subset& kept() const { return candidates.constraints.kept; }
};

/// One term to test, and what to condition on.
struct Question {
  int term = 0;
  Contrast contrast;
  /// For a test of a term as it enters, the steps up to and including its own. Otherwise zero.
  int step = 0;
  /// Whether to condition on the way to the model, or on the model alone.
  bool by_path = false;
};

/// A procedure that has chosen a model, and can tell which other responses it would treat alike.
/// Threads may share it.
class Selector {
 public:
  virtual ~Selector() = default;

  /// Kept terms come first, and the others as they entered, where that has a meaning.
  virtual std::vector<int> model() const = 0;
  /// The event may refer to the question and the selector.
  virtual std::unique_ptr<Event> event(const Question& question, Job& job) const = 0;
  /// See `Trial::sign`.
  virtual double sign(const Question& /*question*/) const { return 0; }
  /// Adds any further p-values that the procedure has.
  virtual void complete(const Question& /*question*/, TermTest& /*test*/) const {}
};

/// The moves that another run of a stepwise procedure has to make, to count as the same.
class Goal {
 public:
  /// `observed` holds the term of each move.
  Goal(std::span<const int> observed, const Question& question)
      : moves_(question.step > 0 ? observed.first(question.step) : observed),
        unordered_(moves_.first(question.by_path ? 0 : moves_.size() - (question.step > 0))) {}

  int length() const { return static_cast<int>(moves_.size()); }
  /// `step` counts from 0.
  bool admits(int step, int term) const {
    if (step >= std::ssize(unordered_)) return step < length() && moves_[step] == term;
    return std::find(unordered_.begin(), unordered_.end(), term) != unordered_.end();
  }

 private:
  std::span<const int> moves_;
  std::span<const int> unordered_;
};

}  // namespace varsieve::selective
