#include "cli/verbs.hpp"

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "io/table_reader.hpp"

namespace varsieve::cli {
namespace {

Verb describe(TaskSpec task) {
  if (task.name == "predict") {
    return {std::move(task),
            {"MODEL", "TABLE"},
            {{"One prediction for each row, as CSV", "model.json new.csv"},
             {"The same as JSON, from standard input", "model.json - --json < new.csv"}}};
  }
  if (task.name == "optimize") return {std::move(task), {}, {}};
  if (task.name == "path") {
    return {std::move(task),
            {"TABLE"},
            {{"The lasso at 100 penalties", "cars.csv -y price"},
             {"The exact lasso path, with every entry and exit", "cars.csv -y price --knots"},
             {"SCAD at chosen penalties, with all coefficients",
              "cars.csv -y price --method scad --lambdas 1,0.5,0.1 --json"},
             {"The Dantzig selector for an experiment",
              "runs.csv -y yield --interactions --method dantzig"}}};
  }
  return {
      std::move(task),
      {"TABLE"},
      {{"The best model, proved", "cars.csv -y price"},
       {"With products, each only beside its columns",
        "cars.csv -y price --interactions --heredity strong"},
       {"The best model of each size up to six", "cars.csv -y price --all-sizes --max-size 6"},
       {"Classical stepwise selection",
        "cars.csv -y price --method stepwise --alpha-in 0.05 --alpha-out 0.1"},
       {"Tabu search, for too many terms to prove",
        "genes.csv -y height --method tabu --starts 50"},
       {"The lasso, tuned by cross-validation", "cars.csv -y price --method lasso --criterion cv"},
       {"Model the logarithm, and save the model",
        "cars.csv -y price --log price --save model.json"}}};
}

}  // namespace

std::string flag_of(const OptionSpec& spec) {
  const bool negated = spec.type == OptionSpec::Type::flag && spec.default_value.flag();
  return spell_option(OptionStyle::shell, negated ? "no_" + spec.name : spec.name);
}

std::vector<Verb> verbs() {
  io::ReadOptions reading;
  OutputOptions output;
  std::vector<Verb> verbs;
  for (TaskSpec& task : schema()) {
    Verb& verb = verbs.emplace_back(describe(std::move(task)));
    if (verb.files.empty()) continue;
    verb.reading = OptionSet(reading).specs();
    for (OptionSpec& spec : verb.reading) spec.group = "Reading the table";
    verb.output = OptionSet(output).specs();
    if (verb.task.name != "select") {
      std::erase_if(verb.output, [](const OptionSpec& spec) { return spec.name == "save"; });
    }
  }
  return verbs;
}

}  // namespace varsieve::cli
