#include "report/summaries.hpp"

#include <cmath>

#include "base/text.hpp"

namespace varsieve {

std::string figure(double value) {
  const bool large = std::abs(value) >= 999999.5 && std::abs(value) < 1e12;
  return large ? fixed(value, 0) : significant(value, 6);
}

std::string describe_response(const Value& result) {
  const std::vector<std::string> names = result["response"].texts();
  if (names.size() > 1)
    return names.size() > 3 ? count_of(names.size(), "response") : in_words(names);
  const Value& event = result["event"];
  return names[0] + (event.is_null() ? "" : " = " + event.text());
}

std::string describe_starts(const Value& result) {
  return concat(result["starts_at_best"].integer(), " of ",
                count_of(result["starts"].integer(), "start"), " reached the best value; ",
                shortest(result["models_scored"].number()), " subsets were scored.");
}

void add_notes(Document& document, const Value& result) {
  Document::Bullets notes;
  for (const Value& note : result["notes"].items()) notes.items.push_back(note["message"].text());
  if (notes.items.empty()) return;
  document.add(Document::Heading{"Notes"});
  document.add(std::move(notes));
}

}  // namespace varsieve
