#include "experiments/designs/aliasing.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "experiments/designs/information.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

/// A correlation this close to 0 or 1 is that, but for rounding.
constexpr double correlation_rounding = 1e-10;

/// The upper triangle. A constant column has zeros, on the diagonal too.
Matrix correlations_of(Matrix columns) {
  const int runs = columns.rows();
  for (int j = 0; j < columns.cols(); ++j) {
    double* column = columns.col(j);
    standardize(column, column, runs, std::accumulate(column, column + runs, 0.0) / runs, 0, 1);
    const double squares = dot(column, column, runs);
    scale(column, squares > correlation_rounding ? 1 / std::sqrt(squares) : 0, runs);
  }
  return information_of(Matrix(columns.cols(), columns.cols()), columns);
}

std::vector<Aliasing::Correlations> summarize_correlations(const EffectModel& model,
                                                           const Matrix& correlations) {
  std::array<Aliasing::Correlations, 3> kinds{
      {{"main and main"}, {"main and interaction"}, {"interaction and interaction"}}};
  std::array<double, 3> pairs{};
  for (int j = 0; j < model.size(); ++j) {
    for (int i = 0; i < j; ++i) {
      const int kind = int(!model.effects[i].is_main()) + int(!model.effects[j].is_main());
      ++pairs[kind];
      const double size = std::abs(correlations(i + 1, j + 1));
      if (size < correlation_rounding) continue;
      kinds[kind].largest =
          std::max(kinds[kind].largest, size > 1 - correlation_rounding ? 1 : size);
      kinds[kind].mean += size;
    }
  }
  std::vector<Aliasing::Correlations> present;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (pairs[kind] > 0)
      present.push_back({kinds[kind].between, kinds[kind].largest, kinds[kind].mean / pairs[kind]});
  }
  return present;
}

}  // namespace

Aliasing find_aliasing(const EffectModel& model, const Matrix& levels,
                       std::span<const std::string> factors) {
  const Matrix correlations = correlations_of(model.columns(levels));
  // Each effect joins the set of the first column that it repeats.
  std::vector<std::vector<std::string>> sets(model.parameters());
  sets[0] = {"(Intercept)"};
  for (int j = 1; j < model.parameters(); ++j) {
    int first = 0;
    while (correlations(j, j) > 0 && first < j &&
           std::abs(correlations(first, j)) < 1 - correlation_rounding)
      ++first;
    sets[first].push_back(model.effects[j - 1].name(factors));
  }
  std::erase_if(sets, [](const std::vector<std::string>& set) { return set.size() < 2; });
  return {summarize_correlations(model, correlations), sets};
}

}  // namespace varsieve
