#pragma once

#include <string>
#include <vector>

#include "data/design.hpp"
#include "inference/model_span.hpp"
#include "inference/pivot.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::selective {

/// Why a term has no p-value.
enum class Silence {
  none,
  exact_fit,
  tie,
  aliased,
  too_few_rows,
  too_few_groups,
  separation,
  stopped
};

struct Finding {
  TermTest test;
  Silence silence = Silence::none;
  /// The coefficient in the data's own units, over the statistic. NaN if there is no single one.
  double unit = not_a_number;
  /// Whether the simultaneous bound made a difference that the reader should know of.
  bool narrowed = false;

  void record(const Verdict& verdict);
};

/// A term with its name, and so many degrees of freedom.
Finding start_finding(const Design& design, int term, int df);
/// The same, with the estimate of least squares.
Finding start_finding(const Design& design, int term, const Contrast& contrast, Job& job);

std::vector<Finding> untested(const Design& design, std::span<const int> model, Silence silence);

/// The usual test's p-value in `model`, whose own residual stands in for an unknown sigma.
double naive_p_value(const Basis& basis, const ModelSpan& model, const Contrast& contrast,
                     std::optional<double> sigma);

/// Sets the tests and the selected terms of `inference`, and notes why any number is missing.
void publish(const Design& design, std::vector<int> model, const std::vector<Finding>& findings,
             Inference& inference, Job& job);

}  // namespace varsieve::selective
