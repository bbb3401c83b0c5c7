#pragma once

namespace varsieve {

/// The probability that an F variable exceeds `statistic`.
double f_upper_tail(double statistic, double numerator_df, double denominator_df);
/// The statistic that has this upper tail.
double f_upper_quantile(double tail, double numerator_df, double denominator_df);

double chi_squared_upper_tail(double statistic, double df);

/// With infinite `df` it is that of the normal distribution.
double t_quantile(double probability, double df);

/// The logarithm of the number of ways to choose `k` of `n`.
double log_choose(int n, int k);

}  // namespace varsieve
