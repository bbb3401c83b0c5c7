#include "report/inference_summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

std::string describe_route(const Value& result) {
  const std::string& route = result["route"].text();
  const std::string chosen = concat("Chosen by ", result["procedure"].text(), ", on ");
  const auto rows = result["selected_on"].integer();
  if (route == "split") {
    return concat(chosen, rows, " random rows. Tested on the other ", result["tested_on"].integer(),
                  ".");
  }
  if (route == "randomize") {
    return concat(chosen, "all ", rows,
                  " rows with noise added to the response. Tested on what is independent of that "
                  "noisy response.");
  }
  const bool by_path = result["condition"].text() == "path";
  const char* path = result["method"].text() == "lasso"
                         ? "these terms and their signs were selected"
                         : "the search took these very steps";
  return concat(chosen, "all ", rows, " rows. Tested on the condition that ",
                by_path ? path : "these terms were selected", ".");
}

std::string describe_hypotheses(const Value& result) {
  const std::string& target = result["target"].text();
  const char* model = target == "sequential" ? "the terms that entered before it"
                      : target == "full"     ? "all other terms, selected or not"
                                             : "the other selected terms";
  return concat("Each p-value is two-sided, and tests that a term adds nothing to ", model, ".");
}

std::string describe_sigma(const Value& sigma) {
  const std::string& source = sigma["source"].text();
  const std::string start =
      concat("Errors are taken as normal, with sigma ", significant(sigma["value"].number(), 4));
  if (source == "given") return start + ", as given.";
  if (source == "lasso") return start + ", estimated from a cross-validated lasso.";
  return concat(start, ", estimated from the ", source == "full_model" ? "full" : "selected",
                " model on ", count_of(sigma["df"].integer(), "degree"), " of freedom.");
}

std::string show_number(const Value& value, int digits) {
  return std::isnan(value.number()) ? "" : significant(value.number(), digits);
}

std::string show_p_value(const Value& value) {
  return value.number() < 1e-300 ? "<1e-300" : show_number(value, 3);
}

bool has_field(const Value& test, std::string_view name) {
  const Record& fields = test.record();
  return std::any_of(fields.begin(), fields.end(),
                     [&](const Field& field) { return field.name == name; });
}

Document::Grid tabulate_knot_tests(const List& tests) {
  Document::Grid table{{{"Term"},
                        {"Spacing", true},
                        {"Modified (conservative)", true},
                        {"Covariance (approximate)", true}}};
  for (const Value& test : tests) {
    table.rows.push_back({test["term"].text(), show_p_value(test["p_spacing"]),
                          show_p_value(test["p_modified_spacing"]),
                          show_p_value(test["p_covariance"])});
  }
  return table;
}

}  // namespace

std::vector<std::string> describe_tests(const Value& result) {
  std::vector<std::string> facts{describe_route(result), describe_hypotheses(result)};
  if (!result["sigma"]["source"].is_null()) facts.push_back(describe_sigma(result["sigma"]));
  if (!result["event"].is_null()) {
    facts.push_back(
        concat("Coefficients are changes in the log odds of ", quote(result["event"].text()), "."));
  }
  return facts;
}

Document::Grid tabulate_tests(const List& tests, double level) {
  const std::string percent = concat(100 * level, "% ");
  Document::Grid table{{{"Term"},
                        {"Estimate", true},
                        {percent + "lower", true},
                        {"upper", true},
                        {"p-value", true}}};
  const bool naive = has_field(tests[0], "p_naive_invalid");
  if (naive) table.columns.push_back({"Naive p (invalid)", true});
  for (const Value& test : tests) {
    const std::string name = test["coefficient"].is_null()
                                 ? concat(test["term"].text(), " (", test["df"].integer(), " df)")
                                 : test["coefficient"].text();
    table.rows.push_back({name, show_number(test["estimate"], 4), show_number(test["lower"], 4),
                          show_number(test["upper"], 4), show_p_value(test["p_value"])});
    if (naive) table.rows.back().push_back(show_p_value(test["p_naive_invalid"]));
  }
  return table;
}

Document summarize_inference(const Value& result) {
  const List tests = result["tests"].items();
  const double level = result["level"].number();
  Document document;
  document.add(Document::Heading{concat(result["exact"].flag() ? "Exact" : "Approximate",
                                        " tests for ", result["response"].text(), ", by the ",
                                        result["route"].text(), " route")});
  document.add(Document::Bullets{describe_tests(result)});
  if (tests.empty()) {
    document.add(Document::Paragraph{"No term was selected, so there is nothing to test."});
  } else {
    document.add(tabulate_tests(tests, level));
    if (has_field(tests[0], "p_spacing")) document.add(tabulate_knot_tests(tests));
  }
  if (!result["forward_stop"].is_null() && !tests.empty()) {
    document.add(Document::Paragraph{
        concat("ForwardStop keeps ", count_of(result["forward_stop"].integer(), "step"),
               ", for a false discovery rate of roughly ", 100 * (1 - level), "%.")});
  }
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
