#include "model/criterion.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "base/constants.hpp"
#include "numeric/distributions.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

struct CriterionFormula {
  std::string_view name;
  std::string_view label;
  /// The charge for k coefficients in s terms. It must rise with k, by steps that never shrink.
  double (*charge)(double k, int s, const CriterionInputs& in);
  /// The usual value, where that is not the score itself.
  double (*value)(double score, const CriterionInputs& in) = nullptr;
  /// Whether misfit is RSS over a fixed variance, rather than n log(RSS / n).
  bool fixed_variance = false;
};

namespace {

double aic(double k, int /*s*/, const CriterionInputs& /*in*/) {
  return 2 * k;
}

/// Hurvich and Tsai's correction, which counts any error variance as a parameter too.
double aicc(double k, int s, const CriterionInputs& in) {
  const double parameters = in.deviance ? k : k + 1;
  const double slack = in.rows - parameters - 1;
  return slack > 0 ? aic(k, s, in) + 2 * parameters * (parameters + 1) / slack : infinity;
}

double bic(double k, int /*s*/, const CriterionInputs& in) {
  return k * std::log(in.rows);
}

double ebic(double k, int s, const CriterionInputs& in) {
  return bic(k, s, in) + 2 * in.gamma * log_choose(in.candidates + in.screened, s);
}

double ebicc(double k, int s, const CriterionInputs& in) {
  return ebic(k, s, in) + in.surcharges[std::min<std::size_t>(s, in.surcharges.size() - 1)];
}

double gic(double k, int /*s*/, const CriterionInputs& in) {
  return k * in.penalty;
}

double maic(double k, int /*s*/, const CriterionInputs& /*in*/) {
  return 2 * (k - 1) * (k - 1);
}

double cp(double k, int /*s*/, const CriterionInputs& in) {
  return 2 * k - in.rows;
}

/// With this charge the score is n times the logarithm of the residual variance, RSS / (n - k).
double adjusted_r2(double k, int /*s*/, const CriterionInputs& in) {
  return -in.rows * std::log1p(-k / in.rows);
}

double adjusted_r2_value(double score, const CriterionInputs& in) {
  return 1 - std::exp(score / in.rows) * (in.rows - 1) / in.null_loss;
}

/// With this charge the score is n times the logarithm of GCV.
double gcv(double k, int s, const CriterionInputs& in) {
  return 2 * adjusted_r2(k, s, in);
}

double gcv_value(double score, const CriterionInputs& in) {
  return std::exp(score / in.rows);
}

constexpr std::array<CriterionFormula, 10> formulas{{
    {"aic", "AIC", aic},
    {"aicc", "AICc", aicc},
    {"bic", "BIC", bic},
    {"ebic", "EBIC", ebic},
    {"ebicc", "EBICc", ebicc},
    {"gic", "GIC", gic},
    {"maic", "mAIC", maic},
    {"cp", "Cp", cp, nullptr, true},
    {"adjr2", "adjusted R2", adjusted_r2, adjusted_r2_value},
    {"gcv", "GCV", gcv, gcv_value},
}};

const CriterionFormula& formula_named(std::string_view name) {
  const auto* found = std::find_if(formulas.begin(), formulas.end(),
                                   [&](const auto& formula) { return formula.name == name; });
  assert(found != formulas.end());
  return *found;
}

}  // namespace

std::vector<std::string> criterion_names() {
  std::vector<std::string> names{"auto"};
  for (const CriterionFormula& formula : formulas) names.emplace_back(formula.name);
  names.insert(names.end(), {"cv", "hgic1", "hgic2"});
  return names;
}

double default_gic_charge(double rows, int candidates) {
  return std::max(2.0, std::log(std::log(rows)) * std::log(std::max(candidates, 1)));
}

std::string criterion_label(std::string_view name) {
  if (is_hgic(name)) return std::string("HGIC") + name.back();
  return name == "cv" ? "CV error" : std::string(formula_named(name).label);
}

Criterion::Criterion(std::string_view name, const CriterionInputs& inputs)
    : formula_(&formula_named(name)),
      inputs_(inputs),
      scale_(inputs.deviance            ? 1
             : formula_->fixed_variance ? inputs.variance
                                        : 0) {}

double Criterion::charge(double df, int terms) const {
  return df <= inputs_.max_df ? formula_->charge(df, terms, inputs_) : infinity;
}

double Criterion::score(double loss, double df, int terms) const {
  const double charge = this->charge(df, terms);
  if (charge == infinity || (loss <= inputs_.saturated_loss && 2 * terms > inputs_.rows))
    return infinity;
  return charge + (scale_ > 0 ? loss / scale_ : inputs_.rows * std::log(loss / inputs_.rows));
}

double Criterion::loss_at(double score, int df, int terms) const {
  const double charge = this->charge(df, terms);
  if (charge == infinity) return -infinity;
  return scale_ > 0 ? (score - charge) * scale_
                    : inputs_.rows * std::exp((score - charge) / inputs_.rows);
}

double Criterion::worth(double high, double low) const {
  const double least_step = charge(2, 0) - charge(1, 0);
  return (scale_ > 0 ? (high - low) / scale_ : inputs_.rows * std::log1p((high - low) / low)) /
         least_step;
}

double Criterion::value(double score) const {
  return formula_->value == nullptr ? score : formula_->value(score, inputs_);
}

bool Criterion::prefers(const Candidate& a, const Candidate& b) const {
  if (inputs_.empty_last && a.terms.empty() != b.terms.empty()) return b.terms.empty();
  const bool same_size = a.fit.df == b.fit.df && a.size() == b.size();
  const double even = same_size ? b.fit.loss : loss_at(score(b.fit, b.size()), a.fit.df, a.size());
  if (std::abs(a.fit.loss - even) > tie_tolerance * a.fit.loss) return a.fit.loss < even;
  return a.size() != b.size() ? a.size() < b.size() : a.terms < b.terms;
}

}  // namespace varsieve
