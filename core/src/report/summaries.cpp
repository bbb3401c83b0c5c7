#include "report/summaries.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"

namespace varsieve {

std::string figure(double value) {
  const bool large = std::abs(value) >= 999999.5 && std::abs(value) < 1e12;
  return large ? fixed(value, 0) : significant(value, 6);
}

std::string rounded(const Value& value, int digits) {
  const double number = value.number();
  if (std::isnan(number)) return "";
  const bool is_whole = std::abs(number) >= std::pow(10, digits - 1) && std::abs(number) < 1e9;
  return is_whole ? fixed(number, 0) : significant(number, digits);
}

std::string percent(double share) {
  // Only none and all are shown as such.
  return fixed(share > 0 && share < 1 ? std::clamp(100 * share, 1.0, 99.0) : 100 * share, 0) + "%";
}

std::string describe_changes(const std::vector<std::string>& base,
                             const std::vector<std::string>& terms) {
  std::vector<std::string> parts;
  const auto list = [&](std::string_view sign, const auto& these, const auto& those) {
    const std::set<std::string_view> others(those.begin(), those.end());
    for (const std::string& term : these) {
      if (!others.contains(term)) parts.push_back(concat(sign, term));
    }
  };
  list("+", terms, base);
  list("-", base, terms);
  return parts.empty() ? "(intercept only)" : join(parts, " ");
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
  document.add(Document::Place{});
  Document::Bullets notes;
  for (const Value& note : result["notes"].items()) notes.items.push_back(note["message"].text());
  if (notes.items.empty()) return;
  document.add(Document::Heading{"Notes"});
  document.add(std::move(notes));
}

}  // namespace varsieve
