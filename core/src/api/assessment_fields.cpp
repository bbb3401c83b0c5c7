#include "api/assessment_fields.hpp"

#include "api/result_fields.hpp"

namespace varsieve {
namespace {

Table tabulate_estimates(const std::vector<ErrorEstimate>& estimates, bool are_differences) {
  Table table{{"method", "loss", "estimator", "value", "se"}};
  if (are_differences) table.columns.emplace_back("against");
  for (const ErrorEstimate& one : estimates) {
    table.rows.push_back({one.method, one.loss, one.estimator, one.value, one.se});
    if (are_differences) table.rows.back().emplace_back(one.against);
  }
  return table;
}

}  // namespace

Value to_fields(const Assessment& assessment) {
  Table procedures{{"method", "selected", "same_model", "distinct_models", "mean_size", "unfitted",
                    "stable", "false_selection_bound"}};
  Table frequencies{{"method", "term", "frequency", "selected"}};
  for (const Stability& one : assessment.procedures) {
    procedures.rows.push_back({one.method, one.selected, one.same_model, one.distinct_models,
                               one.mean_size, one.unfitted, one.stable, one.false_selection_bound});
    for (const TermFrequency& term : one.frequencies)
      frequencies.rows.push_back({one.method, term.term, term.frequency, term.selected});
  }
  const std::vector<std::string>& responses = assessment.responses;
  Record fields =
      family_fields(responses.size() == 1 ? Value(responses[0]) : responses, assessment.classes);
  fields.insert(fields.end(), {{"estimates", tabulate_estimates(assessment.estimates, false)},
                               {"differences", tabulate_estimates(assessment.differences, true)},
                               {"procedures", std::move(procedures)},
                               {"frequencies", std::move(frequencies)},
                               {"resample", assessment.resample},
                               {"estimator", assessment.estimator},
                               {"folds", assessment.folds},
                               {"repeats", assessment.repeats},
                               {"resamples", assessment.resamples},
                               {"threshold", assessment.threshold},
                               {"rows_used", assessment.rows_used},
                               {"rows_scored", assessment.rows_scored},
                               {"notes", to_table(assessment.notes)}});
  return fields;
}

Value to_fields(const Focus& focus) {
  Table top{{"size", "terms", "estimate", "bias", "se", "rmse", "mse", "fic"}};
  for (const FocusedModel& one : focus.top)
    top.rows.push_back(
        {one.terms.size(), one.terms, one.estimate, one.bias, one.se, one.rmse, one.mse, one.fic});
  const FullEstimate& full = focus.full;
  Value average;
  if (focus.average) {
    average = Record{{"weights", focus.average->weights},
                     {"estimate", focus.average->estimate},
                     {"term_weights", to_record(focus.average->term_weights)}};
  }
  Record fields = family_fields(focus.response, focus.classes);
  fields.insert(fields.end(), {{"focus", focus.focus},
                               {"selected", focus.top[0].terms},
                               {"estimate", focus.top[0].estimate},
                               {"rmse", focus.top[0].rmse},
                               {"top", std::move(top)},
                               {"full", Record{{"estimate", full.estimate},
                                               {"se", full.se},
                                               {"lower", full.lower},
                                               {"upper", full.upper},
                                               {"rmse", full.rmse}}},
                               {"level", focus.level},
                               {"average", std::move(average)},
                               {"ranked_by", focus.mse},
                               {"method", focus.method},
                               {"proved_best", focus.proved_best},
                               {"models_scored", focus.models_scored},
                               {"candidates", focus.candidates},
                               {"rows_used", focus.rows_used},
                               {"notes", to_table(focus.notes)}});
  return fields;
}

}  // namespace varsieve
