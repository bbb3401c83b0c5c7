#include "cli/arguments.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "cli/help.hpp"
#include "varsieve/error.hpp"

namespace varsieve::cli {
namespace {

using Type = OptionSpec::Type;

/// Text that is not a number is passed on as it is, for the core to refuse in its own words.
Value number_or_text(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? Value(number)
                                                                  : Value(std::string(text));
}

Value to_value(Type type, const std::vector<std::string>& given) {
  if (type == Type::texts) return given;
  if (type == Type::text) return given[0];
  if (type != Type::numbers) return number_or_text(given[0]);
  List numbers;
  for (const std::string& text : given) numbers.push_back(number_or_text(text));
  return numbers;
}

/// Declares flags for `specs`, which fill in `values` as they are parsed.
void declare(CLI::App& app, const std::vector<OptionSpec>& specs, Record& values) {
  for (const OptionSpec& spec : specs) {
    const std::string flag = flag_of(spec);
    if (spec.type == Type::flag) {
      app.add_flag_callback(flag, [&] {
        values.push_back({spec.name, !spec.default_value.flag()});
      });
      continue;
    }
    CLI::Option* option = app.add_option(flag, [&](const CLI::results_t& given) {
      values.push_back({spec.name, to_value(spec.type, given)});
      return true;
    });
    if (spec.type == Type::numbers) option->delimiter(',');
    if (spec.type == Type::texts || spec.type == Type::numbers) option->take_all();
  }
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& verb,
                               const std::string& extra) {
  if (extra.size() < 2 || !extra.starts_with('-')) {
    throw InputError(concat("Unexpected argument ", quote(extra),
                            ". An option takes one value; repeat it to give several."));
  }
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
  throw InputError(concat("There is no option ", quote(extra), ".",
                          suggestion(extra.substr(0, extra.find('=')), flags), " See varsieve ",
                          verb, " --help."));
}

void parse_verb(const Verb& verb, std::vector<std::string> arguments, Request& request) {
  Record reading;
  std::vector<std::string>& files = request.files;
  bool wants_help = false;
  bool wants_version = false;
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.add_flag_callback("-h,--help", [&] { wants_help = true; });
  app.add_flag_callback("--version", [&] { wants_version = true; });
  declare(app, verb.task.options, request.options);
  declare(app, verb.reading, reading);
  declare(app, verb.shell_options, request.shell_options);
  std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw InputError(concat(printable(error.what()), ". See varsieve ", request.verb, " --help."));
  }
  if (wants_help || wants_version) {
    request.reply = wants_help ? help_for(verb) : version_line();
    return;
  }
  bool options_ended = false;
  for (const std::string& extra : app.remaining()) {
    if (extra == "--" && !std::exchange(options_ended, true)) continue;
    const bool is_flag = !options_ended && extra.size() > 1 && extra.starts_with('-');
    const bool is_spare =
        files.size() == verb.files.size() && (files.empty() || !verb.files.back().ends_with("..."));
    if (is_flag || is_spare) refuse_extra(app, request.verb, extra);
    files.push_back(extra);
  }
  if (files.size() < verb.files.size() && !verb.files[files.size()].starts_with('['))
    throw InputError(concat("A file is missing. Usage: ", usage_of(verb)));
  request.carry_out = verb.carry_out;
  OptionSet(request.reading).assign(reading, OptionStyle::shell);
}

}  // namespace

Value Request::given(std::string_view name) const {
  for (const Field& option : shell_options) {
    if (option.name == name) return option.value;
  }
  return {};
}

Request parse_arguments(std::vector<std::string> arguments) {
  std::vector<Verb> all = verbs();
  Request request;
  if (arguments == std::vector<std::string>{"--schema"}) return {.reply = schema_as_json(all)};
  std::erase_if(all, [](const Verb& verb) { return verb.carry_out == nullptr; });
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  if (arguments.empty()) throw InputError("Name a verb.\n\n" + overview(all));
  request.verb = arguments[0];
  request.words = arguments;
  if (request.verb == "--help" || request.verb == "-h") request.reply = overview(all);
  if (request.verb == "--version") request.reply = version_line();

  if (request.reply) return request;

  std::vector<std::string> names;
  for (const Verb& verb : all) {
    names.push_back(verb.task.name);
    if (verb.task.name != request.verb) continue;
    parse_verb(verb, {arguments.begin() + 1, arguments.end()}, request);
    return request;
  }
  throw InputError(concat("There is no verb ", quote(request.verb), ".",
                          suggestion(request.verb, names), " The verbs are ", in_words(names),
                          "."));
}

}  // namespace varsieve::cli
