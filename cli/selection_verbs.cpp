#include "base/csv.hpp"
#include "base/option_set.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/responses.hpp"
#include "cli/tall_tables.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/model_file.hpp"
#include "io/output_file.hpp"
#include "selection/resolve_options.hpp"

namespace varsieve::cli {
namespace {

void analyse(Request& request) {
  // Mistakes in the options are found before a large file is read.
  Options options;
  OptionSet(options, request.verb).assign(request.options, OptionStyle::shell);
  const Value response_file = request.given("response_file");
  if (response_file.is_null()) resolve_options(options, request.verb, OptionStyle::shell);
  std::optional<io::OutputFile> model_file;
  if (const Value path = request.given("save"); !path.is_null()) {
    // Each refuses to write over its input.
    for (const std::string& file : request.files) model_file.emplace(path.text(), file);
    if (!response_file.is_null()) model_file.emplace(path.text(), response_file.text());
  }

  request.reading.text_columns = options.categorical;
  Command command(request, options.threads);
  const Value result = response_file.is_null()
                           ? run_on_tables(request, options)
                           : command.run({read_with_responses(command, request, options)});
  // Each is tried even if the other fails: the search may have been long.
  std::exception_ptr failure;
  try {
    if (model_file) model_file->write(io::to_json(result["model"]));
  } catch (const std::system_error&) {
    failure = std::current_exception();
  }
  command.show(result);
  if (failure) std::rethrow_exception(failure);
}

/// A column for each of several responses, and then one for each logarithm.
std::string responses_as_csv(const Value& result) {
  std::vector<std::string> headings;
  std::vector<std::vector<double>> columns;
  const auto add = [&](const Value& parts, bool logs) {
    for (const auto& [name, values] : parts.is_null() ? Record() : parts.record()) {
      headings.push_back(csv_cell(Variable{name, logs}.label()));
      columns.push_back(values.numbers());
    }
  };
  add(result["predictions"], false);
  add(result["log_predictions"], true);
  std::string csv = join(headings, ",") + "\n";
  for (std::size_t row = 0; row < columns[0].size(); ++row) {
    for (const std::vector<double>& column : columns) csv += shortest(column[row]) + ",";
    csv.back() = '\n';
  }
  return csv;
}

std::string predictions_as_csv(const Value& result) {
  const std::vector<double> values = result["predictions"].numbers();
  const std::vector<double> logs = result["log_predictions"].numbers();
  const List classes = result["classes"].items();
  std::string csv = concat("prediction", logs.empty() ? "" : ",log_prediction",
                           classes.empty() ? "" : ",class", "\n");
  for (std::size_t row = 0; row < values.size(); ++row) {
    csv += shortest(values[row]);
    if (!logs.empty()) csv += "," + shortest(logs[row]);
    if (!classes.empty())
      csv += "," + (classes[row].is_null() ? "NA" : csv_cell(classes[row].text()));
    csv += "\n";
  }
  return csv;
}

void predict(Request& request) {
  const Model model = io::read_model(request.files[0]);
  request.reading.keep_empty_rows = true;  // The output has to line up with the input.
  for (const Variable& variable : model.variables) {
    if (variable.is_factor()) request.reading.text_columns.push_back(variable.column);
  }
  Command command(request);
  const Value result = command.run({command.read(request.files[1]), model.to_value()});
  if (request.wants_json()) return command.show(result);
  print_notes(result);
  print(model.further.empty() ? predictions_as_csv(result) : responses_as_csv(result));
}

}  // namespace

std::vector<Verb> selection_verbs() {
  return {
      {"select",
       {"TABLE..."},
       {{"The best model, proved", "cars.csv -y price"},
        {"With products, each only beside its columns",
         "cars.csv -y price --interactions --heredity strong"},
        {"The best model of each size up to six", "cars.csv -y price --all-sizes --max-size 6"},
        {"Classical stepwise selection",
         "cars.csv -y price --method stepwise --alpha-in 0.05 --alpha-out 0.1"},
        {"Tabu search, for too many terms to prove",
         "genes.csv -y height --method tabu --starts 50"},
        {"The lasso, tuned by cross-validation", "cars.csv -y price --method lasso --criterion cv"},
        {"A logistic model for a response with two values", "births.csv -y low --event yes"},
        {"One set of terms for many responses", "markers.csv --response-file genes.csv"},
        {"Many files as one table, of any length", "trips-*.csv.gz -y fare"},
        {"Model the logarithm, and save the model",
         "cars.csv -y price --log price --save model.json"}},
       analyse,
       {file_option("save", "A file to save the model in, for varsieve predict."),
        response_file_option(), stream_option()}},
      {"path",
       {"TABLE..."},
       {{"The lasso at 100 penalties", "cars.csv -y price"},
        {"The exact lasso path, with every entry and exit", "cars.csv -y price --knots"},
        {"SCAD at chosen penalties, with all coefficients",
         "cars.csv -y price --method scad --lambdas 1,0.5,0.1 --json"},
        {"The Dantzig selector for an experiment",
         "runs.csv -y yield --interactions --method dantzig"}},
       analyse,
       {stream_option()}},
      {"predict",
       {"MODEL", "TABLE"},
       {{"One prediction for each row, as CSV", "model.json new.csv"},
        {"The same as JSON, from standard input", "model.json - --json < new.csv"}},
       predict}};
}

}  // namespace varsieve::cli
