#include "base/option_set.hpp"
#include "cli/commands.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve::cli {
namespace {

void estimate_graph(Request& request) {
  GraphicalOptions options;
  OptionSet(options).assign(request.options, OptionStyle::shell);
  Command command(request, options.threads);
  Inputs inputs{command.read(request.files[0])};
  command.read_option("start", "start", inputs);
  command.show(command.run(inputs));
}

}  // namespace

std::vector<Verb> graphical_verbs() {
  return {{"graphical_lasso",
           {"TABLE"},
           {{"A sparse inverse of a covariance matrix", "covariance.csv --penalty 0.1 --json"},
            {"A path of penalties, from rows of data", "genes.csv --matrix correlation"}},
           estimate_graph,
           {file_option("start", "A precision matrix from which to start.")}}};
}

}  // namespace varsieve::cli
