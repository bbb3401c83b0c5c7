#include "api/result_fields.hpp"

#include <algorithm>
#include <cmath>

#include "api/joint_fields.hpp"

namespace varsieve {
namespace {

const char* loss_name(bool logistic) {
  return logistic ? "deviance" : "rss";
}

Table to_table(const std::vector<RankedModel>& models, bool logistic) {
  Table table{{"size", "terms", loss_name(logistic), "criterion"}};
  for (const RankedModel& model : models) {
    table.rows.push_back({model.terms.size(), model.terms, model.rss, model.criterion});
  }
  return table;
}

Record to_record(const Tuning& tuning) {
  return {{"lambda", tuning.lambda},
          {"delta", tuning.delta},
          {"gamma", tuning.gamma},
          {"alpha_in", tuning.alpha_in},
          {"alpha_out", tuning.alpha_out}};
}

/// With a column for each parameter that the method has.
Table to_table(const std::vector<CvPoint>& curve) {
  Table table{{"size", "error", "se"}};
  for (const CvPoint& point : curve) {
    List& row = table.rows.emplace_back(List{point.size, point.error, point.se});
    for (Field& parameter : to_record(point.tuning)) {
      if (parameter.value.is_null()) continue;
      if (table.rows.size() == 1) table.columns.push_back(parameter.name);
      row.push_back(std::move(parameter.value));
    }
    row.resize(table.columns.size());
  }
  return table;
}

Table to_table(const std::vector<TracePoint>& trace) {
  Table table{{"start", "models_scored", "current", "best"}};
  for (const TracePoint& point : trace) {
    table.rows.push_back(
        {point.start, static_cast<std::int64_t>(point.models_scored), point.current, point.best});
  }
  return table;
}

/// `fields`, then those of a stochastic search, and the notes.
Record with_search(Record fields, const SearchLog& log, const std::vector<Note>& notes) {
  const auto if_searched = [&](Value value) { return log.starts > 0 ? std::move(value) : Value(); };
  fields.insert(fields.end(), {{"starts", if_searched(log.starts)},
                               {"starts_at_best", if_searched(log.starts_at_best)},
                               {"models_scored", if_searched(log.models_scored)},
                               {"trace", to_table(log.trace)},
                               {"notes", varsieve::to_table(notes)}});
  return fields;
}

/// Counted from 1, like rows.
List to_items(const std::vector<int>& subset) {
  List items;
  for (const int item : subset) items.emplace_back(item + 1);
  return items;
}

Table to_table(const std::vector<PathEvent>& events) {
  Table table{{"at", "action", "term"}};
  for (const PathEvent& event : events)
    table.rows.push_back({event.at, event.enters ? "add" : "drop", event.term});
  return table;
}

Table to_table(const std::vector<Step>& steps, bool logistic) {
  Table table{
      {"action", "term", "size", loss_name(logistic), "criterion", logistic ? "chi_squared" : "f"}};
  for (const Step& step : steps) {
    table.rows.push_back(
        {step.added ? "add" : "drop", step.term, step.size, step.rss, step.criterion, step.f});
  }
  return table;
}

Record logistic_fields(const Selection& selection) {
  Record odds_ratios;
  for (const auto& [name, value] : std::span(selection.coefficients).subspan(1))
    odds_ratios.push_back({name, std::exp(value)});
  return {{"events", selection.events},
          {"odds_ratios", std::move(odds_ratios)},
          {"separating", selection.separating},
          {"firth", selection.firth}};
}

}  // namespace

Record family_fields(const Value& response, const std::vector<std::string>& classes) {
  return {{"response", response},
          {"family", classes.empty() ? "gaussian" : "binomial"},
          {"event", classes.empty() ? Value() : classes[1]}};
}

Record to_record(const std::vector<Coefficient>& coefficients) {
  Record record;
  for (const auto& [name, value] : coefficients) record.push_back({name, value});
  return record;
}

Table to_table(const std::vector<Note>& notes) {
  Table table{{"code", "message"}};
  for (const Note& note : notes) table.rows.push_back({note.code, note.message});
  return table;
}

Value to_fields(const Selection& selection) {
  List rows_left_out;
  for (const std::size_t row : selection.rows_left_out) rows_left_out.emplace_back(row + 1);
  const bool logistic = selection.model.is_logistic();
  const bool several = !selection.responses.empty();
  Record fields = family_fields(response_names(selection), selection.model.classes);
  fields.insert(
      fields.end(),
      {
          {"selected", selection.selected},
          {"coefficients",
           several ? coefficient_rows(selection) : to_record(selection.coefficients)},
          {"penalized", selection.penalized},
          {"standard_errors",
           selection.standard_errors.empty() ? Value() : to_record(selection.standard_errors)},
          {"criterion", Record{{"name", selection.criterion_name}, {"value", selection.criterion}}},
          {loss_name(logistic), selection.rss},
          {"r_squared", selection.r_squared},
          {"rows_used", selection.rows_used},
          {"rows_left_out", std::move(rows_left_out)},
          {"method", selection.method},
          {"proved_best", selection.proved_best},
          {"bound", selection.bound},
          {"candidates", selection.candidates},
          {"kept", selection.kept},
          {"heredity", selection.heredity},
          {"min_size", selection.min_size},
          {"max_size", selection.max_size},
          {"top", to_table(selection.top, logistic)},
          {"by_size", to_table(selection.by_size, logistic)},
          {"steps", to_table(selection.steps, logistic)},
          {"tuning", to_record(selection.tuning)},
          {"cv", to_table(selection.cv)},
          {"model", selection.model.to_value()},
      });
  if (logistic) std::ranges::move(logistic_fields(selection), std::back_inserter(fields));
  if (selection.joint) std::ranges::move(joint_fields(selection), std::back_inserter(fields));
  return with_search(std::move(fields), selection.search, selection.notes);
}

Value to_fields(const Optimum& optimum) {
  Table top{{"size", "items", "value"}};
  for (const auto& [subset, value] : optimum.top)
    top.rows.push_back({subset.size(), to_items(subset), value});
  return with_search({{"items", to_items(optimum.top[0].subset)},
                      {"value", optimum.top[0].value},
                      {"method", optimum.method},
                      {"top", std::move(top)}},
                     optimum.search, optimum.notes);
}

Value to_fields(CoefficientPath path) {
  Value columns = path.coefficients.row_names;
  Record fields = family_fields(path.response, path.classes);
  fields.insert(fields.end(), {{"method", path.method},
                               {path.method == "dantzig" ? "deltas" : "lambdas", path.grid},
                               {"knots", path.knots},
                               {"intercepts", path.intercepts},
                               {"sizes", List(path.sizes.begin(), path.sizes.end())},
                               {loss_name(!path.classes.empty()), path.rss},
                               {"r_squared", path.r_squared},
                               {"gaps", path.gaps},
                               {"converged", path.converged},
                               {"events", to_table(path.events)},
                               {"rows_used", path.rows_used}});
  Record deviations;
  for (const auto& [name, deviation] : path.deviations) deviations.push_back({name, deviation});
  fields.push_back({"deviations", std::move(deviations)});
  fields.push_back({"columns", std::move(columns)});
  fields.push_back({"coefficients", std::move(path.coefficients)});
  fields.push_back({"notes", to_table(path.notes)});
  return fields;
}

Value to_fields(Prediction prediction) {
  Record fields;
  const auto shaped = [&](std::vector<double>& values, bool logs) -> Value {
    if (logs && values.empty()) return {};
    if (prediction.responses.empty()) return std::move(values);
    return split_by_response(values, prediction.responses, logs);
  };
  fields.push_back({"predictions", shaped(prediction.values, false)});
  fields.push_back({"log_predictions", shaped(prediction.log_values, true)});
  List classes;
  for (std::string& name : prediction.classes)
    classes.push_back(name.empty() ? Value() : std::move(name));
  fields.push_back({"log_odds", classes.empty() ? Value() : std::move(prediction.log_odds)});
  fields.push_back({"classes", classes.empty() ? Value() : std::move(classes)});
  fields.push_back({"notes", to_table(prediction.notes)});
  return fields;
}

}  // namespace varsieve
