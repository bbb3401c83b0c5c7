#include "assessment/procedures.hpp"
#include "assessment/resampling.hpp"
#include "base/option_set.hpp"
#include "cli/commands.hpp"
#include "cli/responses.hpp"
#include "focus/target.hpp"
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
  Inputs inputs{read_with_responses(command, request, options.selection)};
  command.read_option("test", "test", inputs);
  command.show(command.run(inputs));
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
            response_file_option()}},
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
