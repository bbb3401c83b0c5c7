#include "cli/help.hpp"

#include <array>

#include "base/text.hpp"
#include "io/json.hpp"
#include "report/document.hpp"

namespace varsieve::cli {
namespace {

using Type = OptionSpec::Type;

void add_options(Document& help, const std::vector<OptionSpec>& specs) {
  constexpr std::size_t signature_width = 20;  // So that all groups line up.
  for (auto spec = specs.begin(); spec != specs.end();) {
    const std::string& group = spec->group;
    Document::Grid grid{{{}, {}}};
    for (; spec != specs.end() && spec->group == group; ++spec) {
      std::string left = signature(*spec);
      left.resize(std::max(left.size(), signature_width), ' ');
      grid.rows.push_back({left, explanation(*spec)});
    }
    help.add(Document::Heading{group});
    help.add(std::move(grid));
  }
}

Table to_table(const std::vector<OptionSpec>& specs) {
  constexpr std::array type_names{"flag", "integer", "number", "text", "numbers", "texts"};
  Table table{{"name", "type", "default", "choices", "group", "help"}};
  for (const OptionSpec& spec : specs) {
    table.rows.push_back({spec.name, type_names[static_cast<int>(spec.type)], spec.default_value,
                          spec.choices, spec.group, spec.help});
  }
  return table;
}

}  // namespace

std::string signature(const OptionSpec& spec) {
  std::string flag = flag_of(spec);
  if (spec.type == Type::flag) return flag;
  if (spec.type == Type::integer) return flag + " N";
  if (spec.type == Type::number) return flag + " X";
  return flag + (spec.type == Type::numbers ? " X,..." : " TEXT");
}

std::string explanation(const OptionSpec& spec) {
  const bool negated = spec.type == Type::flag && spec.default_value.flag();
  std::string text = (negated ? "Turn off: " : "") + spec.help;
  if (spec.type == Type::texts && spec.name != "y") text += " May be repeated.";
  if (!spec.choices.empty()) text += concat(" One of: ", join(spec.choices, " "));
  if (spec.type == Type::flag || spec.default_value.is_null()) return text;
  const Value& value = spec.default_value;
  return concat(
      text, " (default: ", spec.type == Type::text ? value.text() : shortest(value.number()), ")");
}

std::vector<OptionSpec> options_of(const Verb& verb) {
  std::vector<OptionSpec> all = verb.task.options;
  for (const auto* more : {&verb.reading, &verb.shell_options})
    all.insert(all.end(), more->begin(), more->end());
  return all;
}

std::string schema_as_json(const std::vector<Verb>& verbs) {
  Table table{{"name", "summary", "options", "shell_options"}};
  for (const Verb& verb : verbs) {
    std::vector<OptionSpec> shell_options = verb.reading;
    shell_options.insert(shell_options.end(), verb.shell_options.begin(), verb.shell_options.end());
    table.rows.push_back(
        {verb.task.name, verb.task.summary, to_table(verb.task.options), to_table(shell_options)});
  }
  return io::to_json(table);
}

std::string version_line() {
  return concat("varsieve ", version(), "\n");
}

std::string overview(const std::vector<Verb>& verbs) {
  Document::Grid grid{{{}, {}}};
  for (const Verb& verb : verbs) grid.rows.push_back({verb.task.name, verb.task.summary});
  Document help;
  help.add(Document::Heading{"Usage: varsieve VERB [ARGUMENTS]"});
  help.add(std::move(grid));
  return render_text(help, {}) + "\nvarsieve VERB --help gives a verb's options, with examples.\n";
}

std::string usage_of(const Verb& verb) {
  return concat("varsieve ", verb.name, " ", join(verb.files, " "), verb.files.empty() ? "" : " ",
                "[OPTIONS]");
}

std::string help_for(const Verb& verb) {
  std::string text = concat(verb.task.summary, "\n\nUsage: ", usage_of(verb), "\n");
  if (usage_of(verb).find("TABLE") != std::string::npos)
    text += "TABLE is a CSV or other delimited file, or - for standard input.\n";
  text += "\nExamples\n";
  for (const Verb::Example& example : verb.examples) {
    text += concat("  # ", example.purpose, "\n  varsieve ", verb.task.name, " ", example.arguments,
                   "\n");
  }
  Document help;
  add_options(help, options_of(verb));
  return concat(text, "\n", render_text(help, {}));
}

}  // namespace varsieve::cli
