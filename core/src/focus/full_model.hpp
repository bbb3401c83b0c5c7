#pragma once

#include <vector>

#include "selection/refit.hpp"

/// Here a model's coordinates are those of the design's centred and scaled columns, the intercept
/// first, so that a column's offset costs no digits.
namespace varsieve::fic {

/// The model with every term, from which all others are scored.
struct FullModel {
  LinearFit fit;
  std::vector<double> coefficients;
  /// Its Gram matrix is their covariance.
  Matrix spread;
  double deviance;
  /// Infinite for a logistic model.
  double residual_df;
};

/// Throws `InputError` if there are too few rows, if columns depend on each other, if the fit is
/// exact, or if it separates the classes.
FullModel fit_full_model(const Design& design, const Refit& refit, Job& job);
/// Those of these refusals that need no fit.
void require_room_for_full_model(const Design& design, const Job& job);

std::vector<double> coordinates_of(const LinearFit& fit, const Design& design);

}  // namespace varsieve::fic
