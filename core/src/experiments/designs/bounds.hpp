#pragma once

namespace varsieve {

/// No matrix X of this shape with cells from -1 to 1 has a larger log det(X'X). This is Hadamard's
/// bound or, if `runs` is no multiple of four, that of Barba, Ehlich or Wojtas.
double log_det_bound(int runs, int parameters);

/// The same with `precision` added to the diagonal of X'X, except for the intercept.
double bayesian_log_det_bound(int runs, int parameters, double precision);

/// No design with balanced columns has a smaller E(s^2).
double es2_bound(int runs, int factors);

}  // namespace varsieve
