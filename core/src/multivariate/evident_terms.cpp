#include "multivariate/evident_terms.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "multivariate/projection.hpp"
#include "numeric/distributions.hpp"

namespace varsieve {

Subset evident_terms(const JointData& data, const Subset& model, double charge) {
  constexpr double familywise_level = 0.05;
  const int responses = data.responses.cols();
  const double level = familywise_level / responses / std::max(data.columns_offered, 1);
  const Projection fit(data, model);
  const auto [columns, owners] = fit.own_parts();
  Matrix products(columns.cols(), responses);
  add_cross_products(products.columns(), columns.columns(), data.responses.columns(),
                     columns.rows());
  const double residual_df = data.observations() - fit.rank() - 1;
  Subset evident;
  if (residual_df < 1) return evident;
  for (const int term : model) {
    const auto first = std::ranges::find(owners, term) - owners.begin();
    const auto df = static_cast<int>(std::ranges::count(owners, term));
    double gain = 0;
    double largest = 0;
    for (int j = 0; j < responses; ++j) {
      const double* own = products.col(j) + first;
      const double ratio = dot(own, own, df) / fit.shares()[j];
      gain += data.observations() * std::log1p(ratio);
      largest = std::max(largest, ratio);
    }
    if (gain > 2 * charge * df && f_upper_tail(largest * residual_df / df, df, residual_df) < level)
      evident.push_back(term);
  }
  return evident;
}

Subset with_evident_terms(const JointData& data, Subset model, const Subset& pool, double charge) {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const int term : pool) {
      if (holds(model, term)) continue;
      Subset larger = toggled(model, term);
      if (!holds(evident_terms(data, larger, charge), term)) continue;
      model = std::move(larger);
      grew = true;
    }
  }
  return model;
}

}  // namespace varsieve
