#include "api/assessment_fields.hpp"
#include "api/result_fields.hpp"
#include "api/task.hpp"
#include "report/summaries.hpp"
#include "varsieve/report.hpp"

namespace varsieve {
namespace {

Value run_report(const Inputs& inputs, const Record& options, const Context& context) {
  const Report whole =
      report(inputs.data, decode<ReportOptions>("report", options, context), context);
  const auto of_part = [](const auto& part) { return part ? to_fields(*part) : Value(); };
  Table residuals{{"fitted", "residual"}};
  for (const auto& [fitted, residual] : whole.residuals)
    residuals.rows.push_back({fitted, residual});
  Table effects{{"term", "effect"}};
  for (const auto& [term, effect] : whole.effects) effects.rows.push_back({term, effect});
  return Record{{"selected", whole.selection.selected},  {"selection", to_fields(whole.selection)},
                {"inference", of_part(whole.inference)}, {"assessment", of_part(whole.assessment)},
                {"stability", of_part(whole.stability)}, {"residuals", std::move(residuals)},
                {"effects", std::move(effects)},         {"notes", to_table(whole.notes)}};
}

}  // namespace

std::vector<Task> report_tasks() {
  return {{"report", "Which terms, how sure, how well they predict, and how firm the choice is.",
           specs_of<ReportOptions>, run_report, summarize_report}};
}

}  // namespace varsieve
