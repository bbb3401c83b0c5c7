#include <algorithm>

#include "base/csv.hpp"
#include "base/option_set.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "io/output_file.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve::cli {
namespace {

std::string precision_as_csv(const Value& result) {
  std::vector<std::string> cells = result["variables"].texts();
  for (std::string& name : cells) name = csv_cell(name);
  std::string csv = join(cells, ",") + "\n";
  for (const Value& row : result["precision"].items()) {
    std::ranges::transform(row.numbers(), cells.begin(), shortest);
    csv += join(cells, ",") + "\n";
  }
  return csv;
}

void estimate_graph(Request& request) {
  GraphicalOptions options;
  OptionSet(options).assign(request.options, OptionStyle::shell);
  std::optional<io::OutputFile> file;
  if (const Value path = request.given("save"); !path.is_null())
    file.emplace(path.text(), request.files[0]);
  Command command(request, options.threads);
  Inputs inputs{command.read(request.files[0])};
  command.read_option("start", "start", inputs);
  const Value result = command.run(inputs);
  command.show(result);
  if (file) file->write(precision_as_csv(result));
}

}  // namespace

std::vector<Verb> graphical_verbs() {
  return {{"graphical_lasso",
           {"TABLE"},
           {{"A sparse inverse of a covariance matrix", "covariance.csv --penalty 0.1 --json"},
            {"A path of penalties, from rows of data", "genes.csv --matrix correlation"}},
           estimate_graph,
           {file_option("save", "A file for the precision matrix, as CSV."),
            file_option("start", "A precision matrix from which to start.")}}};
}

}  // namespace varsieve::cli
