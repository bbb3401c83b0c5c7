#include "api/result_fields.hpp"

namespace varsieve {
namespace {

Table to_table(const std::vector<RankedModel>& models) {
  Table table{{"size", "terms", "rss", "criterion"}};
  for (const RankedModel& model : models) {
    table.rows.push_back({model.terms.size(), model.terms, model.rss, model.criterion});
  }
  return table;
}

Table to_table(const std::vector<Step>& steps) {
  Table table{{"action", "term", "size", "rss", "criterion", "f"}};
  for (const Step& step : steps) {
    table.rows.push_back(
        {step.added ? "add" : "drop", step.term, step.size, step.rss, step.criterion, step.f});
  }
  return table;
}

}  // namespace

Table to_table(const std::vector<Note>& notes) {
  Table table{{"code", "message"}};
  for (const Note& note : notes) table.rows.push_back({note.code, note.message});
  return table;
}

Value to_fields(const Selection& selection) {
  Record coefficients;
  for (const auto& [name, value] : selection.coefficients) coefficients.push_back({name, value});
  List rows_left_out;
  for (const std::size_t row : selection.rows_left_out) rows_left_out.emplace_back(row + 1);
  return Record{
      {"response", selection.response},
      {"selected", selection.selected},
      {"coefficients", std::move(coefficients)},
      {"criterion", Record{{"name", selection.criterion_name}, {"value", selection.criterion}}},
      {"rss", selection.rss},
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
      {"top", to_table(selection.top)},
      {"by_size", to_table(selection.by_size)},
      {"steps", to_table(selection.steps)},
      {"alpha_in", selection.alpha_in},
      {"alpha_out", selection.alpha_out},
      {"model", selection.model.to_value()},
      {"notes", to_table(selection.notes)},
  };
}

Value to_fields(Prediction prediction) {
  Record fields;
  fields.push_back({"predictions", std::move(prediction.values)});
  fields.push_back({"log_predictions",
                    prediction.log_values.empty() ? Value() : std::move(prediction.log_values)});
  fields.push_back({"notes", to_table(prediction.notes)});
  return fields;
}

}  // namespace varsieve
