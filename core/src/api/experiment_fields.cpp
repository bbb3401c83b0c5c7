#include "api/experiment_fields.hpp"

#include "api/result_fields.hpp"

namespace varsieve {
namespace {

/// A table with these columns, then each measure beside its standard error.
Table table_of_measures(std::vector<std::string> columns) {
  for (const std::string name : {"sensitivity", "fdr", "type1", "size_error", "exact_recovery"})
    columns.insert(columns.end(), {name, name + "_se"});
  return {columns};
}

List with_measures(List row, const Study::Measures& of) {
  for (const Study::Mean& mean :
       {of.sensitivity, of.fdr, of.type1, of.size_error, of.exact_recovery})
    row.insert(row.end(), {mean.value, mean.se});
  return row;
}

Record analysis_fields(const StageAnalysis& analysis) {
  Table selected{{"effect", "coefficient"}};
  for (const Coefficient& effect : analysis.selected)
    selected.rows.push_back({effect.name, effect.value});
  const bool was_made = analysis.stage > 0;
  return {{"stage_analysed", was_made ? Value(analysis.stage) : Value()},
          {"method", was_made ? Value(analysis.method) : Value()},
          {"selected", selected},
          {"r_squared", was_made ? Value(analysis.r_squared) : Value()},
          {"carried_factors", analysis.carried_factors},
          {"carried_effects", analysis.carried_effects}};
}

Record plan_fields(const StagePlan& plan) {
  Record fields{{"stage_planned", plan.stage}, {"design", plan.runs},
                {"effects", plan.effects},     {"d_efficiency", plan.d_efficiency},
                {"csv", to_csv(plan.runs)},    {"plan", plan.saved}};
  for (Field& field : fields) {
    if (plan.stage == 0) field.value = {};
  }
  return fields;
}

}  // namespace

Value to_fields(const ExperimentDesign& design) {
  Table precision{{"effect", "standard_error"}};
  for (const auto& [effect, standard_error] : design.precision)
    precision.rows.push_back({effect, standard_error});
  Table correlations{{"between", "largest", "mean"}};
  for (const auto& [between, largest, mean] : design.aliasing.correlations)
    correlations.rows.push_back({between, largest, mean});
  Table aliases{{"effect", "same_as"}};
  for (const std::vector<std::string>& set : design.aliasing.aliases) {
    for (std::size_t i = 1; i < set.size(); ++i) aliases.rows.push_back({set[i], set[0]});
  }
  return Record{{"design", design.runs},
                {"factors", design.factors},
                {"runs", design.runs.rows.size()},
                {"new_runs", design.new_runs},
                {"parameters", design.parameters},
                {"optimality", design.optimality},
                {"algorithm", design.algorithm},
                {"log_det", design.log_det},
                {"d_efficiency", design.d_efficiency},
                {"es2", design.es2},
                {"bound", design.bound},
                {"share_of_bound", design.share_of_bound},
                {"proved_best", design.proved_best},
                {"starts", design.starts},
                {"starts_at_best", design.starts_at_best},
                {"resolution", design.resolution},
                {"generators", design.generators},
                {"precision", precision},
                {"correlations", correlations},
                {"aliases", aliases},
                {"csv", to_csv(design.runs)},
                {"notes", to_table(design.notes)}};
}

Value to_fields(const Screening& screening) {
  Table groups{{"group", "role", "factors"}};
  for (const Screening::Group& group : screening.groups)
    groups.rows.push_back({group.name, group.noise ? "noise" : "control", group.factors});
  Record fields{
      {"groups", groups}, {"finished", screening.active.has_value()}, {"active", screening.active}};
  for (const Record& part : {analysis_fields(screening.analysis.value_or(StageAnalysis())),
                             plan_fields(screening.plan.value_or(StagePlan()))})
    fields.insert(fields.end(), part.begin(), part.end());
  fields.push_back({"notes", to_table(screening.notes)});
  return fields;
}

Value to_fields(const Study& study) {
  Table scenarios{
      {"scenario", "factors", "active_rate", "effect_mean", "runs", "expected_active", "k"}};
  Table results = table_of_measures({"scenario", "factors", "active_rate", "effect_mean", "method",
                                     "replicates", "runs", "runs_se", "proved"});
  Table by_kind =
      table_of_measures({"scenario", "factors", "active_rate", "effect_mean", "method", "effects"});
  for (const Study::Scenario& scenario : study.scenarios) {
    const List key{scenarios.rows.size() + 1, scenario.factors, scenario.active_rate,
                   scenario.effect_mean};
    const auto keyed = [&](List row) {
      row.insert(row.begin(), key.begin(), key.end());
      return row;
    };
    scenarios.rows.push_back(keyed({scenario.runs, scenario.expected_active, scenario.k}));
    for (const Study::Outcome& of : scenario.outcomes) {
      results.rows.push_back(with_measures(
          keyed({of.method, of.replicates, of.runs.value, of.runs.se, of.proved}), of.overall));
      by_kind.rows.push_back(with_measures(keyed({of.method, "main"}), of.main_effects));
      if (study.has_interactions)
        by_kind.rows.push_back(with_measures(keyed({of.method, "interaction"}), of.interactions));
    }
  }
  return Record{{"results", results},
                {"by_kind", by_kind},
                {"scenarios", scenarios},
                {"finished", study.finished},
                {"notes", to_table(study.notes)}};
}

}  // namespace varsieve
