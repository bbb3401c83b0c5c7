#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

/// Summaries work from a result's fields, so that a result prints the same after it has been
/// stored.
namespace varsieve {

Document summarize_selection(const Value& result);
Document summarize_path(const Value& result);
Document summarize_optimum(const Value& result);
Document summarize_prediction(const Value& result);
Document summarize_report(const Value& result);

/// The parts of a selection's summary that a report repeats.
std::string selection_title(const Value& result);
std::vector<std::string> selection_facts(const Value& result);
void add_coefficients(Document& document, const Value& result);

/// Six digits, without an exponent while that stays short.
std::string figure(double value);
/// So many digits, but every whole one. Empty if it is undefined.
std::string rounded(const Value& value, int digits);
std::string percent(double share);
/// How `terms` differ from `base`: `+age -sex`.
std::string describe_changes(const std::vector<std::string>& base,
                             const std::vector<std::string>& terms);
/// `price`, or for a logistic model `low = yes`.
std::string describe_response(const Value& result);
/// What the resamples of a report's `stability` are.
inline const char* name_redraws(const Value& stability) {
  return stability["resample"].text() == "bootstrap" ? "bootstrap resamples" : "subsamples";
}
/// Of a stochastic search.
std::string describe_starts(const Value& result);
/// Pictures that have no place yet come before them.
void add_notes(Document& document, const Value& result);

}  // namespace varsieve
