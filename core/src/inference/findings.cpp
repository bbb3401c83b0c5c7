#include "inference/findings.hpp"

#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "selection/refit.hpp"
#include "selection/result_notes.hpp"

namespace varsieve::selective {
namespace {

void note_terms(const std::vector<Finding>& findings, const auto& applies, const char* code,
                const std::string& message, Job& job) {
  std::vector<std::string> names;
  for (const Finding& finding : findings) {
    if (applies(finding)) names.push_back(quote(finding.test.term));
  }
  if (!names.empty()) job.note(code, concat(message, " This affects ", in_words(names), "."));
}

void note_silences(const std::vector<Finding>& findings, Job& job) {
  const auto note = [&](Silence silence, const char* code, const std::string& reason) {
    note_terms(
        findings, [&](const Finding& finding) { return finding.silence == silence; }, code, reason,
        job);
  };
  note(Silence::exact_fit, "exact_fit",
       "The fit is exact, so there is no noise to test against. Check that the response was not "
       "computed from the terms.");
  note(Silence::tie, "tie",
       concat("The selection was a tie: the slightest change in the response would alter it, which "
              "leaves nothing to test with. ",
              job.option("route", "split"), " does not depend on that."));
  note(Silence::aliased, "aliased",
       "A term cannot be tested if the others determine it on the rows that the tests use.");
  note(Silence::too_few_rows, "too_few_rows",
       concat("Too few rows are left to test on. Try a smaller ", job.option("max_size"), " or ",
              job.option("selection_share"), "."));
  note(Silence::too_few_groups, "too_few_groups",
       "A term cannot be tested if its estimate rests on a single group or row of those that the "
       "tests use.");
  note(Silence::separation, "separated_test_rows",
       "The model separates the classes on the rows that the tests use, which leaves no valid "
       "test.");
  const bool interrupted = job.stop_reason() == Stop::interrupt;
  note(Silence::stopped, job.stop_code(),
       concat(interrupted ? "The work was interrupted" : "The time limit passed",
              " before every test was done."));
}

}  // namespace

void Finding::record(const Verdict& verdict) {
  if (verdict.tie) silence = Silence::tie;
  test.p_value = std::min(std::exp(verdict.log_p), 1.0);
  test.log10_p = std::min(verdict.log_p, 0.0) / std::numbers::ln10;
  if (std::isnan(unit)) return;
  test.p_one_sided = verdict.p_one_sided;
  test.lower = verdict.interval.lower * unit;
  test.upper = verdict.interval.upper * unit;
}

Finding start_finding(const Design& design, int term, int df) {
  const Term& own = design.terms()[term];
  Finding finding{{.term = own.name, .df = df}, df == 0 ? Silence::aliased : Silence::none};
  if (design.width(term) == 1) finding.test.coefficient = design.frame().column_name(own, 0);
  return finding;
}

Finding start_finding(const Design& design, int term, const Contrast& contrast, Job& job) {
  Finding finding = start_finding(design, term, contrast.statistic.df);
  if (design.width(term) == 1 && contrast.statistic.df == 1) {
    finding.unit = contrast.unit / own_length(design, design.first_column(term), job);
    finding.test.estimate = contrast.statistic.value * finding.unit;
  }
  return finding;
}

std::vector<Finding> untested(const Design& design, std::span<const int> model, Silence silence) {
  std::vector<Finding> findings;
  for (const int term : model)
    findings.emplace_back(start_finding(design, term, design.width(term))).silence = silence;
  return findings;
}

double naive_p_value(const Basis& basis, const ModelSpan& model, const Contrast& contrast,
                     std::optional<double> sigma) {
  const int df = basis.observations - model.rank() - 1;
  if (contrast.statistic.df == 0 || (!sigma && (df < 1 || model.rss() <= basis.exact_rss)))
    return not_a_number;
  const Noise noise = sigma ? Noise{*sigma} : Noise{std::sqrt(model.rss() / df), df};
  return std::min(std::exp(judge_plainly({contrast.statistic, noise}).log_p), 1.0);
}

void publish(const Design& design, std::vector<int> model, const std::vector<Finding>& findings,
             Inference& inference, Job& job) {
  for (const Finding& finding : findings) inference.tests.push_back(finding.test);
  std::sort(model.begin(), model.end());
  for (const int term : model) inference.selected.push_back(design.terms()[term].name);
  if (std::any_of(model.begin(), model.end(),
                  [&](int term) { return design.terms()[term].is_product(); }))
    note_coding(make_model(design, model, {}), job);
  note_silences(findings, job);
  note_terms(
      findings,
      [](const Finding& one) { return std::isinf(one.test.lower) || std::isinf(one.test.upper); },
      "unbounded",
      concat(
          "Some decision of the selection was so close that, with sigma unknown, the data cannot "
          "rule out a huge coefficient. ",
          job.option("sigma"), " or the default route gives finite intervals."),
      job);
  note_terms(
      findings, [](const Finding& one) { return one.narrowed; }, "simultaneous",
      concat(
          "A close decision of the selection left the conditional test weak, so Scheffe's bound, "
          "which holds for all models at once, gave the p-value or an end of the interval. ",
          job.option("route", "conditional"), " does without it."),
      job);
}

}  // namespace varsieve::selective
