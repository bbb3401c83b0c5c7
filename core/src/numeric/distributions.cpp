#include "numeric/distributions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace varsieve {
namespace {

/// Boost would otherwise work in long double, which is slow and differs between processors.
using Plain = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// Searches by EBIC ask for the small ones at every node.
double log_factorial(int count) {
  static const auto small = [] {
    std::array<double, 256> logs{};
    for (std::size_t i = 0; i < logs.size(); ++i)
      logs[i] = boost::math::lgamma(static_cast<double>(i) + 1, Plain());
    return logs;
  }();
  return count >= 0 && count < std::ssize(small) ? small[count]
                                                 : boost::math::lgamma(count + 1.0, Plain());
}

}  // namespace

double f_upper_tail(double statistic, double numerator_df, double denominator_df) {
  if (std::isinf(statistic)) return 0;
  const boost::math::fisher_f_distribution<double, Plain> f(numerator_df, denominator_df);
  return cdf(complement(f, std::max(statistic, 0.0)));
}

double f_upper_quantile(double tail, double numerator_df, double denominator_df) {
  const boost::math::fisher_f_distribution<double, Plain> f(numerator_df, denominator_df);
  return quantile(complement(f, tail));
}

double chi_squared_upper_tail(double statistic, double df) {
  return boost::math::gamma_q(df / 2, std::max(statistic, 0.0) / 2, Plain());
}

double t_quantile(double probability, double df) {
  return quantile(boost::math::students_t_distribution<double, Plain>(df), probability);
}

double log_choose(int n, int k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

}  // namespace varsieve
