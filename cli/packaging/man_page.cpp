#include <set>

#include "base/text.hpp"
#include "cli/help.hpp"
#include "cli/packaging/shell_files.hpp"

namespace varsieve::cli {
namespace {

constexpr std::string_view introduction = R"(.nh
.ad l
.SH NAME
varsieve \- variable selection for regression
.SH SYNOPSIS
.B varsieve
.I VERB
.RI [ FILE ...]
.RI [ OPTIONS ]
.br
.B varsieve
.RI [ VERB ]
.B \-\-help
.br
.B varsieve \-\-version
.SH DESCRIPTION
varsieve chooses the terms of a linear or logistic model, tests and assesses that choice, and plans
screening experiments.
A
.I TABLE
is a CSV or other delimited file, or \- for standard input.
Results go to standard output; progress and errors go to standard error.
Ctrl-C ends a search with the best result so far, and a second one ends the program.
)";

constexpr std::string_view exit_statuses = R"(.SH EXIT STATUS
.TP
.B 0
There is a result.
.TP
.B 2
The input or the options cannot be used.
.TP
.B 1
Anything else, such as a full disk.
)";

/// One line of text that roff prints as it is.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    line += letter == '\\'   ? "\\e"
            : letter == '-'  ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '^'  ? "\\(ha"
                             : std::string(1, letter);
  }
  return line + "\n";
}

std::string verb_heading(const Verb& verb) {
  std::string text = concat(".SH varsieve ", verb.name, "\n.B ", roff_line(usage_of(verb)), ".PP\n",
                            roff_line(verb.task.summary), ".SS Examples\n");
  for (const Verb::Example& example : verb.examples) {
    text += concat(".TP\n", roff_line(example.purpose), ".B ",
                   roff_line(concat("varsieve ", verb.name, " ", example.arguments)));
  }
  return text;
}

/// Options that are already among the `explained` are only named.
std::string verb_options(const Verb& verb, std::set<std::string>& explained) {
  std::string text;
  std::string group;
  std::vector<std::string> repeated;
  for (const OptionSpec& spec : options_of(verb)) {
    const std::string entry =
        concat(".TP\n.B ", roff_line(signature(spec)), roff_line(explanation(spec)));
    if (!explained.insert(entry).second) {
      repeated.push_back(flag_of(spec));
      continue;
    }
    if (group != spec.group) text += ".SS " + roff_line(group = spec.group);
    text += entry;
  }
  return repeated.empty() ? text : concat(text, ".SS As above\n", roff_line(join(repeated, ", ")));
}

}  // namespace

std::string man_page(const std::vector<Verb>& verbs) {
  std::string page = concat(R"(.TH VARSIEVE 1 "" "varsieve )", version(), "\"\n", introduction);
  for (const Verb& verb : verbs)
    page += concat(".TP\n.B ", verb.name, "\n", roff_line(verb.task.summary));
  std::set<std::string> explained;
  for (const Verb& verb : verbs) page += verb_heading(verb) + verb_options(verb, explained);
  return concat(page, exit_statuses);
}

}  // namespace varsieve::cli
