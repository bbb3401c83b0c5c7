#include "cli/commands.hpp"

#include <cstdio>

#include "api/result_fields.hpp"
#include "base/option_set.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/model_file.hpp"
#include "io/output_file.hpp"
#include "io/unicode.hpp"
#include "selection/resolve_options.hpp"

namespace varsieve::cli {
namespace {

Context shell_context() {
  return {.unicode = io::unicode(), .option_style = OptionStyle::shell};
}

/// Runs the task on the request's table. What the reader noted comes first among the notes.
Value run_on_table(const Request& request, const Value& model, std::optional<int> threads) {
  Context context = shell_context();
  Job reading(context, threads);
  const Inputs inputs{io::read_table(request.table, request.reading, reading), model};

  ProgressBar bar;
  context.progress = [&](const Progress& progress) { bar.show(progress); };
  context.interrupted = was_interrupted;
  catch_interrupt();
  Value result = run(request.verb, inputs, request.options, context);
  if (reading.notes().empty()) return result;

  List notes = Value(to_table(reading.notes())).items();
  for (Value& note : result["notes"].items()) notes.push_back(std::move(note));
  Record fields = result.record();
  for (Field& field : fields) {
    if (field.name == "notes") field.value = notes;
  }
  return fields;
}

void analyse(Request& request) {
  // Mistakes in the options are found before a large file is read.
  Options options;
  OptionSet(options, request.verb).assign(request.options, OptionStyle::shell);
  resolve_options(options, request.verb, OptionStyle::shell);
  std::optional<io::OutputFile> model_file;
  if (request.output.save) model_file.emplace(*request.output.save, request.table);

  request.reading.text_columns = options.categorical;
  const Value result = run_on_table(request, {}, options.threads);
  // Each is tried even if the other fails: the search may have been long.
  std::exception_ptr failure;
  try {
    if (model_file) model_file->write(io::to_json(result["model"]));
  } catch (const std::system_error&) {
    failure = std::current_exception();
  }
  print(request.output.json ? io::to_json(result)
                            : summarize(request.verb, result, Format::text, io::unicode()));
  if (failure) std::rethrow_exception(failure);
}

std::string predictions_as_csv(const Value& result) {
  const std::vector<double> values = result["predictions"].numbers();
  const std::vector<double> logs = result["log_predictions"].numbers();
  std::string csv = logs.empty() ? "prediction\n" : "prediction,log_prediction\n";
  for (std::size_t row = 0; row < values.size(); ++row) {
    csv += concat(shortest(values[row]), logs.empty() ? "" : "," + shortest(logs[row]), "\n");
  }
  return csv;
}

void predict(Request& request) {
  const Model model = io::read_model(request.model);
  request.reading.keep_empty_rows = true;  // The output has to line up with the input.
  for (const Variable& variable : model.variables) {
    if (variable.is_factor()) request.reading.text_columns.push_back(variable.column);
  }
  const Value result = run_on_table(request, model.to_value(), {});
  if (request.output.json) return print(io::to_json(result));
  for (const Value& note : result["notes"].items()) {
    std::fprintf(stderr, "Note: %s\n", note["message"].text().c_str());
  }
  print(predictions_as_csv(result));
}

}  // namespace

void carry_out(Request request) {
  if (request.reply) return print(*request.reply);
  return request.verb == "predict" ? predict(request) : analyse(request);
}

}  // namespace varsieve::cli
