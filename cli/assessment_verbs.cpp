#include "assessment/procedures.hpp"
#include "assessment/resampling.hpp"
#include "base/option_set.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/responses.hpp"
#include "cli/saved_work.hpp"
#include "cli/terminal.hpp"
#include "focus/target.hpp"
#include "io/json.hpp"
#include "varsieve/error.hpp"
#include "varsieve/report.hpp"

namespace varsieve::cli {
namespace {

// Each finds mistakes in the options before a large file is read.

void assess_procedures(Request& request) {
  AssessmentOptions options;
  OptionSet(options).assign(request.options, OptionStyle::shell);
  if (request.given("response_file").is_null()) list_procedures(options, OptionStyle::shell);
  check_resampling(options, !request.given("test").is_null(), OptionStyle::shell);
  request.reading.text_columns = options.selection.categorical;
  Command command(request, options.selection.threads);
  const bool is_shard = !request.given("shard").is_null();
  if (!request.given("test").is_null() && (is_shard || !request.given("merge").is_null()))
    throw InputError("With --test there are no resamples to split up or merge.");
  if (!is_shard && !request.given("state").is_null()) throw InputError("--state needs --shard.");
  if (is_shard && !request.given("html").is_null())
    throw InputError("A shard has no page. Pass --html with --merge.");
  Inputs inputs;
  take_saved_work(request, inputs);
  inputs.data = read_with_responses(command, request, options.selection);
  command.read_option("test", "test", inputs);
  const Value result = command.run(inputs);
  if (!is_shard) return command.show(result);
  inputs.checkpoint(result);
  const std::size_t count = result["resamples"].items().size();
  print(request.wants_json() ? io::to_json(Record{{"resamples", count}})
                             : concat("Saved ", count_of(count, "resample"), ".\n"));
}

void report_everything(Request& request) {
  ReportOptions options;
  OptionSet(options).assign(request.options, OptionStyle::shell);
  request.reading.text_columns = options.selection.categorical;
  Command command(request, options.selection.threads);
  command.show(command.run({read_with_responses(command, request, options.selection)}));
}

void focus_on_quantity(Request& request) {
  FocusOptions options;
  OptionSet(options).assign(request.options, OptionStyle::shell);
  fic::check_target(options, !request.given("rows").is_null(), OptionStyle::shell);
  request.reading.text_columns = options.selection.categorical;
  Command command(request, options.selection.threads);
  Inputs inputs{command.read(request.files[0])};
  command.read_option("rows", "rows", inputs);
  command.show(command.run(inputs));
}

}  // namespace

std::vector<Verb> assessment_verbs() {
  return {{"report",
           {"TABLE"},
           {{"The whole answer, on one screen", "cars.csv -y price"},
            {"The same as a page, with pictures", "cars.csv -y price --html cars.html"},
            {"For any procedure of select", "cars.csv -y price --method lasso --criterion cv"}},
           report_everything,
           {response_file_option()}},
          {"assess",
           {"TABLE"},
           {{"The honest error of the default selection", "cars.csv -y price"},
            {"Three procedures on the same folds",
             R"(cars.csv -y price --method exact --method forward --method "lasso criterion=cv")"},
            {"The .632+ bootstrap, and how often each term is chosen",
             "cars.csv -y price --resample bootstrap"},
            {"Stability selection",
             "genes.csv -y height --method lasso --max-size 10 --resample halves"},
            {"Keep each patient's rows together", "visits.csv -y pain --groups patient"},
            {"Score on a separate table", "train.csv -y price --test test.csv"}},
           assess_procedures,
           {file_option("test", "A table on which to score the models from all rows."),
            response_file_option(), shard_option(),
            file_option("state", "The file that keeps a shard. If it exists, the shard resumes."),
            merge_option()}},
          {"focus",
           {"TABLE"},
           {{"The best model for one coefficient", "cars.csv -y price --coefficient weight"},
            {"The best for one prediction", "cars.csv -y price --at weight=3000 --at type=van"},
            {"The best for several, on average", "cars.csv -y price --rows fleet.csv"},
            {"Average over all models", "cars.csv -y price --coefficient weight --averaging aic"}},
           focus_on_quantity,
           {file_option("rows", "A table. The focus is the prediction, averaged over its rows.")}}};
}

}  // namespace varsieve::cli
