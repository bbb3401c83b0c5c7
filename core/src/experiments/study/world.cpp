#include "experiments/study/world.hpp"

#include "numeric/kernels.hpp"

namespace varsieve {

int World::place_of(Effect effect) const {
  if (effect.is_main()) return effect.first;
  const int earlier_pairs = effect.first * (2 * model.factors - effect.first - 1) / 2;
  return model.factors + earlier_pairs + effect.second - effect.first - 1;
}

double World::expected_active() const {
  if (!fixed.empty()) return static_cast<double>(fixed.size());
  return prior.expected(model.factors, model.size() - model.factors);
}

int World::k() const {
  if (!fixed.empty()) return static_cast<int>(fixed.size()) + 1;
  return prior.allowance(model.factors, model.size() - model.factors);
}

Stream World::stream(Stream::Use use, int replicate) const {
  return {use, {std::uint64_t(seed), std::uint64_t(model.factors), std::uint64_t(replicate)}};
}

TrueEffects World::draw(int replicate) const {
  Stream random = stream(Stream::Use::truth, replicate);
  TrueEffects truth{std::vector<double>(model.size()), std::vector<bool>(model.size())};
  for (int j = 0; j < model.size(); ++j) {
    const Effect effect = model.effects[j];
    const bool drawn =
        random.chance(effect.is_main() ? prior.main_rate
                                       : prior.interaction_rates[int(truth.active[effect.first]) +
                                                                 int(truth.active[effect.second])]);
    const double sign = random.sign();
    const double deviate = random.normal();
    truth.active[j] = drawn && fixed.empty();
    truth.coefficients[j] =
        truth.active[j] ? sign * (effect_mean + effect_sd * deviate) : inactive_sd * deviate;
  }
  for (const auto& [j, coefficient] : fixed) {
    truth.active[j] = true;
    truth.coefficients[j] = coefficient;
  }
  return truth;
}

std::vector<double> World::respond(const TrueEffects& truth, const Matrix& columns,
                                   Stream& errors) const {
  const int runs = columns.rows();
  std::vector<double> response(simd::padded(runs));
  add_combination(response.data(), columns.columns(1, model.size()), truth.coefficients.data(),
                  runs);
  response.resize(runs);
  for (double& value : response) value += error_sd * errors.normal();
  return response;
}

}  // namespace varsieve
