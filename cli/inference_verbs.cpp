#include "base/option_set.hpp"
#include "cli/commands.hpp"
#include "inference/plan.hpp"

namespace varsieve::cli {
namespace {

void test_terms(Request& request) {
  // Mistakes in the options are found before a large file is read.
  InferenceOptions options;
  OptionSet(options, request.verb).assign(request.options, OptionStyle::shell);
  selective::make_plan(options, OptionStyle::shell);
  request.reading.text_columns = options.selection.categorical;
  Command command(request, options.selection.threads);
  command.show(command.run({command.read(request.files[0])}));
}

}  // namespace

std::vector<Verb> inference_verbs() {
  return {{"infer",
           {"TABLE"},
           {{"Test the terms of the best model", "cars.csv -y price"},
            {"Test each of five forward steps as it is taken",
             "cars.csv -y price --method forward --steps 5"},
            {"The lasso at a penalty fixed in advance",
             "cars.csv -y price --method lasso --lambdas 0.5"},
            {"Any other procedure, by selecting on half the rows",
             "cars.csv -y price --method scad --criterion cv --route split"}},
           test_terms}};
}

}  // namespace varsieve::cli
