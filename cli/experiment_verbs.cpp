#include <cstdio>
#include <filesystem>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/saved_work.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/output_file.hpp"
#include "io/unicode.hpp"
#include "varsieve/error.hpp"

namespace varsieve::cli {
namespace {

io::OutputFile new_file(const std::string& path) {
  if (!is_taken(path)) return {path, ""};
  throw InputError(
      concat(quote(path), " exists already, and may hold results. Move it away first."));
}

void design_runs(Request& request) {
  std::optional<io::OutputFile> sheet;
  if (const Value path = request.given("save"); !path.is_null()) sheet = new_file(path.text());
  Command command(request);
  Inputs inputs;
  if (!request.files.empty()) inputs.data = command.read(request.files[0]);
  command.read_option("augment", "augment", inputs);
  command.read_option("candidates", "candidates", inputs);
  const Value result = command.run(inputs);
  if (sheet) sheet->write(result["csv"].text());
  if (sheet || request.wants_json()) return command.show(result);
  std::fputs(summarize("design", result, io::unicode()).c_str(), stderr);
  print(result["csv"].text());
}

void screen_in_folder(Request& request) {
  const std::filesystem::path folder = request.files[0];
  const auto file = [&](std::int64_t stage, const char* extension) {
    return (folder / concat("stage", stage, extension)).string();
  };
  std::int64_t stage = is_taken(file(2, ".json")) ? 2 : is_taken(file(1, ".json")) ? 1 : 0;
  if (const Value wanted = request.given("stage"); !wanted.is_null()) stage = wanted.integer();
  Command command(request);
  Inputs inputs;
  if (stage != 0) inputs.model = Record{{"saved", read_saved_work(file(stage, ".json"))}};
  if (request.files.size() > 1 || stage != 0)
    inputs.data = command.read(request.files.size() > 1 ? request.files[1] : file(stage, ".csv"));
  const Value result = command.run(inputs);
  if (const Value& planned = result["stage_planned"]; !planned.is_null()) {
    std::error_code error;  // A folder that cannot be made is reported with its first file.
    std::filesystem::create_directories(folder, error);
    const io::OutputFile sheet = new_file(file(planned.integer(), ".csv"));
    const io::OutputFile plan = new_file(file(planned.integer(), ".json"));
    sheet.write(result["csv"].text());
    plan.write(io::to_json(result["plan"]));
  }
  command.show(result);
}

void simulate_study(Request& request) {
  Command command(request);
  Inputs inputs;
  take_saved_work(request, inputs);
  if (!request.files.empty()) inputs.data = command.read(request.files[0]);
  command.show(command.run(inputs));
}

}  // namespace

std::vector<Verb> experiment_verbs() {
  const Verb design{
      "design",
      {"[FACTORS]"},
      {{"Eleven main effects in twelve runs", "--factors 11 --runs 12 > runs.csv"},
       {"All pairs of the factors in a table of name, low and high",
        "factors.csv --interactions --runs 40 --save runs.csv"},
       {"More effects than runs", "--factors 24 --runs 14 --optimality bayes"},
       {"More runs, to tell an interaction apart",
        "--augment runs.csv --ignore y --interaction a:b --runs 16"}},
      design_runs,
      {file_option("augment", "A table of runs already made, to add to."),
       file_option("candidates", "A table of the only runs that may be chosen."),
       file_option("save", "A new file for the run sheet, in place of standard output.")}};
  const Verb screen{"screen",
                    {"FOLDER", "[TABLE]"},
                    {{"Plan stage 1 from a table of factors", "trial factors.csv -y yield"},
                     {"Look at its results by another method", "trial --analyse --method dantzig"},
                     {"Analyse stage 1 and plan stage 2; later, analyse stage 2", "trial"}},
                    screen_in_folder,
                    {{.name = "stage",
                      .type = OptionSpec::Type::integer,
                      .help = "The stage to analyse, if not the last that was planned."}}};
  const Verb simulate{
      "simulate",
      {"[DESIGN]"},
      {{"Two methods on ten factors", "--factors 10 --method dantzig --method group"},
       {"Your own design", "runs.csv --effect-mean 3,6 --method \"tabu heredity=weak\""},
       {"A grid that can be stopped and resumed",
        "--factors 10,20 --active-rate 0.1,0.2 --state study.json"},
       {"One job of twenty", "--factors 20 --shard 3/20 --state parts/3.json"},
       {"Their results together", "--factors 20 --merge parts"}},
      simulate_study,
      {file_option("state",
                   "A file that keeps the study as it runs. If it exists, the study resumes."),
       shard_option(), merge_option()}};
  return {design, screen, simulate};
}

}  // namespace varsieve::cli
