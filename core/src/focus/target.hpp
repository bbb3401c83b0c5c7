#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/design.hpp"
#include "varsieve/focus.hpp"

namespace varsieve::fic {

/// The quantity to estimate: the weighted mean, over some points, of a linear function of a model's
/// coordinates or of the probability that it stands for.
struct Target {
  std::string description;
  /// A row for each point.
  Matrix points;
  /// They add up to one.
  std::vector<double> weights;
  bool is_probability = false;

  double value(std::span<const double> coordinates) const;
  /// Columns whose outer products add up to the mean outer product of the points' gradients. There
  /// are no more than coordinates. Then a last one: the mean gradient.
  Matrix gradients(std::span<const double> coordinates) const;
};

/// Throws `InputError` unless the options and `rows` name just one focus.
void check_target(const FocusOptions& options, bool has_rows, OptionStyle style);

Target make_target(const Design& design, const FocusOptions& options, const Dataset& rows,
                   Job& job);

}  // namespace varsieve::fic
