#include "data/response.hpp"

#include <array>
#include <set>

#include "base/text.hpp"
#include "data/levels.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Pairs whose event comes first in the alphabet, as in case and control, have one of these words.
constexpr std::array event_words{"1",        "abnormal", "affected", "case",    "dead",
                                 "deceased", "default",  "died",     "disease", "event",
                                 "fraud",    "ja",       "+"};
constexpr std::array other_words{"-", "control", "healthy", "nein", "no", "non", "none", "normal"};

bool first_is_event(const std::vector<std::string>& classes, const Unicode& unicode) {
  const auto among = [&](const auto& words, const std::string& text) {
    return std::find(words.begin(), words.end(), unicode.fold(text)) != words.end();
  };
  const std::string second = unicode.fold(classes[1]);
  return among(event_words, classes[0]) || among(other_words, second) ||
         second.starts_with("no ") || second.starts_with("not ");
}

/// The names of a numeric response's two values.
std::vector<std::string> name_values(const Extent& extent, const Column& given) {
  const bool truths =
      std::any_of(given.levels.begin(), given.levels.end(),
                  [](const std::string& level) { return parse_truth(trimmed(level)).has_value(); });
  if (truths) return {"FALSE", "TRUE"};
  return {shortest(extent.least), shortest(extent.most)};
}

[[noreturn]] void refuse_classes(const Sample& sample, const Options& options, const Job& job) {
  const Variable& response = sample.frame.variables[0];
  std::set<double> values;
  for (int i = 0; i < sample.frame.rows.size(); ++i)
    values.insert(sample.frame.cells[0][sample.frame.rows[i]]);
  std::vector<std::string> shown;
  shown.reserve(values.size());
  for (const double value : values)
    shown.push_back(response.is_factor() ? quote(response.levels[static_cast<int>(value)])
                                         : concat(value));
  const std::string remedy =
      response.is_factor()
          ? "A linear model needs numbers. Correct the stray values, or recode it."
          : concat("Recode it, or pass ", job.option("family", "gaussian"),
                   options.event ? concat(" without ", job.option("event")) : "", ".");
  throw InputError(concat("The response ", quote(response.column), " has ", values.size(),
                          " values (", in_words(shown, 5), "), and a logistic model needs two. ",
                          remedy));
}

/// 0 or 1.
int find_event(const std::vector<std::string>& classes, const std::string& event, const Job& job) {
  if (const std::optional<int> found = LevelMatcher(classes, job.unicode()).find(event))
    return *found;
  throw InputError(concat(job.option("event", event), " is neither of the response's values, ",
                          quote(classes[0]), " and ", quote(classes[1]), "."));
}

void require_numbers(const Frame& frame) {
  for (const Variable& response : std::span(frame.variables).first(frame.responses)) {
    if (!response.is_factor()) continue;
    throw InputError(concat("The response ", quote(response.column),
                            " holds text, and a linear model needs numbers."));
  }
}

}  // namespace

void code_response(Sample& sample, const Column& given, const Options& options, Job& job) {
  Variable& response = sample.frame.variables[0];
  const bool is_text = response.is_factor();
  if (options.family == "gaussian" || response.log || sample.frame.responses > 1) {
    if (options.family == "binomial" || options.event)
      throw InputError(concat("A logistic model takes no logarithm of its response, ",
                              quote(response.column), "."));
    return require_numbers(sample.frame);
  }
  Extent& extent = sample.extents[0];
  if (!sample.is_two_valued(0)) {
    if (is_text || options.family == "binomial" || options.event)
      refuse_classes(sample, options, job);
    return;
  }
  std::vector<std::string> classes = is_text ? response.levels : name_values(extent, given);
  const bool guessed = is_text && given.kind == Column::Kind::text;
  const int event = options.event ? find_event(classes, *options.event, job)
                    : guessed && first_is_event(classes, job.unicode()) ? 0
                                                                        : 1;
  Column& cells = sample.frame.cells[0];
  std::vector<double> events(cells.rows);
  for (std::size_t row = 0; row < cells.rows; ++row)
    events[row] = cells[row] == (event == 1 ? extent.most : extent.least) ? 1 : 0;
  cells = Column::numbers(cells.name, std::move(events));
  extent = sample.frame.rows.extents({cells}, 1)[0];
  response = {response.column};
  sample.frame.classes = {classes[1 - event], classes[event]};
}

}  // namespace varsieve
