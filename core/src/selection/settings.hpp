#pragma once

#include <functional>
#include <string>

#include "methods/method.hpp"

namespace varsieve {

/// The terms to choose among, and a way to fit any few of them.
struct Shape {
  int rows;
  int terms;
  int columns;
  std::function<Fit(const Subset&)> fit;
  /// The rows with the event, if the response is binary, and otherwise zero.
  int events = 0;
  /// The terms that a pre-screen removed. They were candidates too.
  int screened = 0;
};

/// What the options leave to the shape of the data.
struct Settings {
  std::string criterion;
  CriterionInputs inputs;
  /// Whether the limit on size is ours, set to keep the model from saturating.
  bool limited = false;

  /// Cross-validation has no formula, so under it BIC steers the search within each size.
  Criterion make_criterion() const { return {criterion == "cv" ? "bic" : criterion, inputs}; }
};

/// The most terms that noise cannot be expected to separate the classes with, where the ways to
/// place the events number exp(`placings`).
int most_terms_unseparated(const Shape& shape, double placings);

/// Chooses the criterion, and sets the limits on size in `constraints`.
Settings choose_settings(const Shape& shape, Constraints& constraints, const Options& options,
                         Job& job);

}  // namespace varsieve
