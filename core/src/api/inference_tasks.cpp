#include "api/result_fields.hpp"
#include "api/task.hpp"
#include "report/inference_summary.hpp"
#include "varsieve/infer.hpp"

namespace varsieve {
namespace {

Table tabulate_tests(const Inference& inference) {
  Table table{{"term", "coefficient", "df", "estimate", "p_value", "lower", "upper", "p_one_sided",
               "log10_p"}};
  for (const TermTest& test : inference.tests) {
    table.rows.push_back({test.term, test.coefficient, test.df, test.estimate, test.p_value,
                          test.lower, test.upper, test.p_one_sided, test.log10_p});
  }
  const auto add_column = [&](const char* name, double TermTest::*member) {
    table.columns.emplace_back(name);
    for (std::size_t i = 0; i < table.rows.size(); ++i)
      table.rows[i].emplace_back(inference.tests[i].*member);
  };
  if (inference.has_knot_tests()) {
    add_column("p_spacing", &TermTest::p_spacing);
    add_column("p_modified_spacing", &TermTest::p_modified_spacing);
    add_column("p_covariance", &TermTest::p_covariance);
  }
  if (inference.has_naive) add_column("p_naive_invalid", &TermTest::p_naive_invalid);
  return table;
}

Value run_infer(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(
      infer(inputs.data, decode<InferenceOptions>("infer", options, context), context));
}

}  // namespace

Value to_fields(const Inference& inference) {
  const Sigma& sigma = inference.sigma;
  List selection_rows;
  for (const std::size_t row : inference.selection_rows) selection_rows.emplace_back(row + 1);
  return Record{
      {"response", inference.response},
      {"selected", inference.selected},
      {"tests", tabulate_tests(inference)},
      {"route", inference.route},
      {"exact", inference.exact},
      {"family", inference.family},
      {"event", inference.event},
      {"method", inference.method},
      {"procedure", inference.procedure},
      {"target", inference.target},
      {"condition", inference.condition},
      {"level", inference.level},
      {"sigma", Record{{"value", sigma.value}, {"source", sigma.source}, {"df", sigma.df}}},
      {"forward_stop", inference.forward_stop},
      {"rows_used", inference.rows_used},
      {"selected_on", inference.selected_on},
      {"tested_on", inference.tested_on},
      {"selection_rows", std::move(selection_rows)},
      {"notes", to_table(inference.notes)},
  };
}

std::vector<Task> inference_tasks() {
  return {{"infer", "Test the selected terms, allowing for their selection.",
           specs_of<InferenceOptions>, run_infer, summarize_inference}};
}

}  // namespace varsieve
