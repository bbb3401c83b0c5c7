#include <algorithm>

#include "base/text.hpp"
#include "cli/help.hpp"
#include "cli/packaging/shell_files.hpp"

namespace varsieve::cli {
namespace {

using Type = OptionSpec::Type;

/// The command line's own options that take text all take the names of files.
bool takes_file(const Verb& verb, const OptionSpec& spec) {
  const auto is_it = [&](const OptionSpec& own) { return own.name == spec.name; };
  return (spec.type == Type::text || spec.type == Type::texts) &&
         std::ranges::any_of(verb.shell_options, is_it);
}

/// Sets `words` to what may come next, or returns to let bash offer files.
std::string bash_case(const Verb& verb) {
  std::string text = concat("    ", verb.name, ")\n      case $previous in\n");
  std::vector<std::string> flags{"--help"};
  std::vector<std::string> take_anything;
  for (const OptionSpec& spec : options_of(verb)) {
    flags.push_back(flag_of(spec));
    if (!spec.choices.empty()) {
      text += concat("        ", flags.back(), ") words='", join(spec.choices, " "), "' ;;\n");
    } else if (spec.type != Type::flag && !takes_file(verb, spec)) {
      take_anything.push_back(flags.back());
    }
  }
  return concat(text, "        ", join(take_anything, "|"), ") ;;\n",
                "        *) [[ $current == -* ]] || return 0\n           words='", join(flags, " "),
                "' ;;\n      esac ;;\n");
}

/// In double quotes, with a backslash before each of the characters that `_arguments` would read.
std::string zsh_text(std::string_view text) {
  std::string out;
  for (const char letter : text) {
    if (std::string_view("[]:\"$`\\").find(letter) != std::string_view::npos) out += '\\';
    out += letter;
  }
  return out;
}

std::string zsh_case(const Verb& verb) {
  std::string text = concat("  ", verb.name, ")\n    _arguments '*:file:_files' \\\n");
  for (const OptionSpec& spec : options_of(verb)) {
    const bool repeats = spec.type == Type::texts || spec.type == Type::numbers;
    const std::string values = !spec.choices.empty()    ? concat("(", join(spec.choices, " "), ")")
                               : takes_file(verb, spec) ? "_files"
                                                        : " ";
    text +=
        concat("      \"", repeats ? "*" : "", flag_of(spec), "[", zsh_text(explanation(spec)), "]",
               spec.type == Type::flag ? "" : concat(":", spec.name, ":", values), "\" \\\n");
  }
  return text + "      '--help[Show the options, with examples.]' ;;\n";
}

}  // namespace

std::string bash_completion(const std::vector<Verb>& verbs) {
  std::string names;
  std::string cases;
  for (const Verb& verb : verbs) {
    names += verb.name + " ";
    cases += bash_case(verb);
  }
  return concat(R"sh(_varsieve() {
  local current=$2 previous=$3 verb=${COMP_WORDS[1]} words=
  ((COMP_CWORD > 1)) || verb=help
  case $verb in
    help) words=')sh",
                names, "--help --version' ;;\n", cases, R"sh(  esac
  compopt +o default 2>/dev/null
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _varsieve varsieve
)sh");
}

std::string zsh_completion(const std::vector<Verb>& verbs) {
  std::string names;
  std::string cases;
  for (const Verb& verb : verbs) {
    names += concat("    \"", verb.name, ":", zsh_text(verb.task.summary), "\"\n");
    cases += zsh_case(verb);
  }
  return concat("#compdef varsieve\n\nif ((CURRENT == 2)); then\n  local -a verbs=(\n", names,
                "  )\n  _describe verb verbs\n  return\nfi\n",
                "shift words\n((CURRENT--))\ncase $words[1] in\n", cases, "esac\n");
}

}  // namespace varsieve::cli
