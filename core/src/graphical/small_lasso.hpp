#pragma once

#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Minimises b'Gb/2 - b'c + sum of penalties[i] |b[i]|, for a G of unit diagonal that fits in
/// cache. The caller fills the members, `coefficients` with a guess.
struct SmallLasso {
  Matrix gram;
  std::vector<double> targets;
  std::vector<double> penalties;
  std::vector<double> coefficients;

  void resize(int size);
  /// Until no coefficient moves by more than `tolerance`.
  void solve(double tolerance);

 private:
  void measure_slopes();
  void step_on_support();

  /// c - Gb
  std::vector<double> slopes_;
};

}  // namespace varsieve
