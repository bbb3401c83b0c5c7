#include "experiments/effects.hpp"

#include <algorithm>

#include "numeric/kernels.hpp"

namespace varsieve {

EffectModel EffectModel::main_effects(int factors) {
  EffectModel model{factors};
  for (int factor = 0; factor < factors; ++factor) model.effects.push_back({factor});
  return model;
}

EffectModel EffectModel::all_pairs(int factors) {
  EffectModel model = main_effects(factors);
  for (int first = 0; first < factors; ++first) {
    for (int second = first + 1; second < factors; ++second)
      model.effects.push_back({first, second});
  }
  return model;
}

Matrix EffectModel::columns(const Matrix& levels) const {
  const int runs = levels.rows();
  Matrix out(runs, parameters());
  if (runs == 0) return out;
  std::fill_n(out.col(0), runs, 1.0);
  for (int j = 0; j < size(); ++j) {
    std::copy_n(levels.col(effects[j].first), runs, out.col(j + 1));
    if (!effects[j].is_main()) multiply(out.col(j + 1), levels.col(effects[j].second), runs);
  }
  return out;
}

void EffectModel::fill_row(double* row, const Matrix& levels, int run) const {
  *row++ = 1;
  for (const Effect& effect : effects)
    *row++ = levels(run, effect.first) * (effect.is_main() ? 1 : levels(run, effect.second));
}

Matrix pick_runs(const Matrix& levels, std::span<const int> runs) {
  Matrix picked(static_cast<int>(runs.size()), levels.cols());
  for (int j = 0; j < picked.cols(); ++j) {
    for (int i = 0; i < picked.rows(); ++i) picked(i, j) = levels(runs[i], j);
  }
  return picked;
}

Matrix stack_runs(const Matrix& first, const Matrix& second) {
  if (first.rows() == 0 || second.rows() == 0) return first.rows() == 0 ? second : first;
  Matrix both(first.rows() + second.rows(), first.cols());
  for (int j = 0; j < both.cols(); ++j)
    std::copy_n(second.col(j), second.rows(), std::copy_n(first.col(j), first.rows(), both.col(j)));
  return both;
}

}  // namespace varsieve
