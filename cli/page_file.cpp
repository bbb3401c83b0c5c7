#include "cli/page_file.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::cli {
namespace {

/// As a POSIX shell reads it back.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("-_./,:=+@%").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return concat("'", join(split_at(word, '\''), R"('\'')"), "'");
}

Provenance provenance_of(const Request& request) {
  Provenance provenance{"varsieve"};
  for (const std::string& word : request.words) provenance.command += " " + shell_word(word);
  for (const TaskSpec& task : schema()) {
    const auto seed = std::ranges::find(task.options, "seed", &OptionSpec::name);
    if (task.name == request.verb && seed != task.options.end())
      provenance.seed = seed->default_value.integer();
  }
  if (const auto seed = std::ranges::find(request.options, "seed", &Field::name);
      seed != request.options.end())
    provenance.seed = seed->value.integer();
  return provenance;
}

std::string checked_path(const Request& request) {
  namespace fs = std::filesystem;
  std::string path = request.given("html").text();
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  const std::string ending = Unicode::ascii_lower_case(target.extension().string());
  if (fs::is_regular_file(target, error) && ending != ".html" && ending != ".htm")
    throw InputError(
        concat("Cannot write ", quote(path), ": it exists already, and is not a page."));
  std::vector<std::string> others = request.files;
  for (const auto& [name, value] : request.shell_options) {
    if (name != "html" && std::holds_alternative<std::string>(value.variant()))
      others.push_back(value.text());
  }
  for (const std::string& other : others) {
    if (fs::weakly_canonical(fs::absolute(other, error), error) == target)
      throw InputError(
          concat("Cannot write ", quote(path), ": the command has another use for it."));
  }
  return path;
}

}  // namespace

PageFile::PageFile(const Request& request)
    : verb_(request.verb), provenance_(provenance_of(request)), file_(checked_path(request), "-") {}

void PageFile::write(const Value& result) const {
  file_.write(to_html(verb_, result, provenance_));
}

}  // namespace varsieve::cli
