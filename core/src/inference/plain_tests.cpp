#include "inference/plain_tests.hpp"

#include <cmath>

#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "inference/jackknife.hpp"
#include "logistic/logistic_refit.hpp"
#include "numeric/householder.hpp"

namespace varsieve::selective {
namespace {

/// For the terms of `model` alone. A factor's columns have unit length, but are not orthogonal.
Basis basis_of(const Design& design, Subset model, Job& job) {
  Basis basis;
  basis.observations = design.observations();
  basis.starts = {0};
  for (const int term : model) basis.starts.push_back(basis.starts.back() + design.width(term));
  model.push_back(design.response());
  const std::vector<int> columns = design.columns_of(model);
  Matrix& matrix = basis.matrix = compress_orthogonally(design, columns, job);
  static_cast<Precision&>(basis) =
      precision_of(design, columns, normalize(matrix.columns(), matrix.rows()));
  scale(matrix.col(basis.columns()), own_length(design, design.columns(), job), matrix.rows());
  return basis;
}

PlainTests test_by_least_squares(const Design& design, const Subset& model,
                                 std::optional<Noise> noise, double level, Job& job) {
  const Basis basis = basis_of(design, model, job);
  const ModelSpan span(basis, sequence(basis.terms()));
  const int df = design.observations() - span.rank() - 1;
  Silence silence = Silence::none;
  if (df > 0 && span.rss() <= basis.exact_rss) {
    silence = Silence::exact_fit;
  } else if (!noise && df > 0) {
    noise = Noise{std::sqrt(span.rss() / df), df};
  } else if (!noise) {
    silence = Silence::too_few_rows;
  }
  PlainTests tests{{}, noise.value_or(Noise())};
  for (int i = 0; i < basis.terms(); ++i) {
    const Contrast contrast = span.contrast(i);
    Finding& finding = tests.findings.emplace_back(start_finding(design, model[i], contrast, job));
    if (silence != Silence::none) finding.silence = silence;
    if (finding.silence == Silence::none)
      finding.record(judge_plainly({contrast.statistic, tests.noise, level, 1}));
  }
  return tests;
}

/// Wald's test for a single coefficient, and the likelihood ratio for a factor. Under separation
/// Wald's uses Firth's fit.
PlainTests test_by_likelihood(const Design& design, const Subset& model,
                              const PlainRequest& request) {
  LogisticRefit refit(design);
  const int separated_rows = refit.estimate(model).separated_rows;
  const LinearFit fit =
      request.firth || separated_rows > 0 ? refit.fit_by_firth(model) : refit.fit(model);
  const Matrix covariance = refit.covariance();
  const Fit whole = refit.quality(model);
  PlainTests tests{{}, {}, separated_rows > 0};
  int place = 0;
  for (const int term : model) {
    const Fit rest = refit.quality(toggled(model, term));
    const int df = whole.df - rest.df;
    Finding& finding = tests.findings.emplace_back(start_finding(design, term, df));
    if (df > 0 && design.width(term) == 1) {
      finding.test.estimate = fit.values[place];
      finding.unit = std::sqrt(covariance(place + 1, place + 1));
      finding.record(
          judge_plainly({{finding.test.estimate / finding.unit}, {1}, request.level, 1}));
    } else if (df > 0 && separated_rows == design.rows()) {
      finding.silence = Silence::separation;
    } else if (df > 0) {
      const double root_ratio = std::sqrt(std::max(rest.loss - whole.loss, 0.0));
      finding.record(judge_plainly({{root_ratio, df}, {1}}));
    }
    place += design.width(term);
  }
  return tests;
}

}  // namespace

PlainTests test_plainly(const Design& design, const Subset& model, const PlainRequest& request,
                        Job& job) {
  const bool is_constant = design.factor(design.columns()) == 0;
  if (design.rows() < 2 || (is_constant && design.is_binomial()))
    return {untested(design, model, Silence::too_few_rows)};
  if (is_constant) return {untested(design, model, Silence::exact_fit)};
  if (design.is_binomial() && !request.jackknife) return test_by_likelihood(design, model, request);
  if (!design.is_binomial()) {
    PlainTests tests = test_by_least_squares(design, model, request.noise, request.level, job);
    if (!request.jackknife || tests.noise.sigma == 0) return tests;
  }
  return {test_by_jackknife(design, model, request.level)};
}

}  // namespace varsieve::selective
