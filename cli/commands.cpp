#include "cli/commands.hpp"

#include <cstdio>

#include "api/result_fields.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/unicode.hpp"

namespace varsieve::cli {

Context shell_context() {
  return {.unicode = io::unicode(), .option_style = OptionStyle::shell};
}

void carry_out(Request request) {
  return request.reply ? print(*request.reply) : request.carry_out(request);
}

Command::Command(const Request& request, std::optional<int> threads)
    : request_(request), reading_(shell_context(), threads) {}

Dataset Command::read(const std::string& path) {
  return io::read_table(path, request_.reading, reading_);
}

void Command::read_option(std::string_view option, const std::string& name, Inputs& inputs) {
  if (const Value path = request_.given(option); !path.is_null())
    inputs.tables[name] = read(path.text());
}

Value Command::run(const Inputs& inputs) const {
  Context context = shell_context();
  ProgressBar bar;
  context.progress = [&](const Progress& progress) { bar.show(progress); };
  context.interrupted = was_interrupted;
  catch_interrupt();
  Value result = varsieve::run(request_.verb, inputs, request_.options, context);
  if (reading_.notes().empty()) return result;

  List notes = Value(to_table(reading_.notes())).items();
  for (Value& note : result["notes"].items()) notes.push_back(std::move(note));
  Record fields = result.record();
  for (Field& field : fields) {
    if (field.name == "notes") field.value = notes;
  }
  return fields;
}

void Command::show(const Value& result) const {
  print(request_.wants_json() ? io::to_json(result)
                              : summarize(request_.verb, result, Format::text, io::unicode()));
}

void print_notes(const Value& result) {
  for (const Value& note : result["notes"].items())
    std::fprintf(stderr, "Note: %s\n", note["message"].text().c_str());
}

}  // namespace varsieve::cli
