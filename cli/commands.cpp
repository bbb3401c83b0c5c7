#include "cli/commands.hpp"

#include <algorithm>
#include <cstdio>

#include "api/result_fields.hpp"
#include "cli/page_file.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/unicode.hpp"

namespace varsieve::cli {
namespace {

Value with_first_notes(const Value& result, const std::vector<Note>& first) {
  List notes = Value(to_table(first)).items();
  for (Value& note : result["notes"].items()) notes.push_back(std::move(note));
  Record fields = result.record();
  std::ranges::find(fields, "notes", &Field::name)->value = notes;
  return fields;
}

}  // namespace

Context shell_context() {
  return {.unicode = io::unicode(), .option_style = OptionStyle::shell};
}

void carry_out(Request request) {
  if (request.reply) return print(*request.reply);
  if (request.given("html").is_null()) return request.carry_out(request);
  const PageFile page(request);
  Value result;  // The page comes last, so that a failure to write it loses nothing else.
  request.observer = [&](const Value& found) { result = found; };
  request.carry_out(request);
  page.write(result);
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
  const bool takes_notes = std::ranges::count(result.record(), "notes", &Field::name) > 0;
  if (takes_notes && !reading_.notes().empty()) result = with_first_notes(result, reading_.notes());
  if (request_.observer) request_.observer(result);
  return result;
}

void Command::show(const Value& result) const {
  print(request_.wants_json() ? io::to_json(result)
                              : summarize(request_.verb, result, io::unicode()));
}

void print_notes(const Value& result) {
  for (const Value& note : result["notes"].items())
    std::fprintf(stderr, "Note: %s\n", note["message"].text().c_str());
}

}  // namespace varsieve::cli
