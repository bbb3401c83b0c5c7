#include "cli/verbs.hpp"

#include <algorithm>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "io/table_reader.hpp"

namespace varsieve::cli {

std::string flag_of(const OptionSpec& spec) {
  const bool negated = spec.type == OptionSpec::Type::flag && spec.default_value.flag();
  return spell_option(OptionStyle::shell, negated ? "no_" + spec.name : spec.name);
}

OptionSpec file_option(std::string name, std::string help) {
  return {.name = std::move(name), .type = OptionSpec::Type::text, .help = std::move(help)};
}

std::vector<Verb> verbs() {
  std::vector<Verb> known;
  for (const auto group :
       {selection_verbs, inference_verbs, assessment_verbs, experiment_verbs, graphical_verbs}) {
    for (Verb& verb : group()) known.push_back(std::move(verb));
  }
  io::ReadOptions reading;
  std::vector<Verb> verbs;
  for (TaskSpec& task : schema()) {
    const auto found = std::find_if(known.begin(), known.end(),
                                    [&](const Verb& verb) { return verb.name == task.name; });
    Verb& verb = verbs.emplace_back(found == known.end() ? Verb{task.name} : *found);
    verb.task = std::move(task);
    if (verb.carry_out == nullptr) continue;
    verb.reading = OptionSet(reading).specs();
    for (OptionSpec& spec : verb.reading) spec.group = "Reading the table";
    verb.shell_options.insert(
        verb.shell_options.begin(),
        {{.name = "json", .default_value = false, .help = "Print the result as JSON."},
         file_option("html", "A file in which to write the result as a page, with pictures.")});
    for (OptionSpec& spec : verb.shell_options) spec.group = "Files and output";
  }
  return verbs;
}

}  // namespace varsieve::cli
