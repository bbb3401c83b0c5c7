#include "api/assessment_fields.hpp"
#include "api/task.hpp"
#include "report/assessment_summaries.hpp"

namespace varsieve {
namespace {

Value run_assess(const Inputs& inputs, const Record& options, const Context& context) {
  const auto decoded = decode<AssessmentOptions>("assess", options, context);
  const List saved = handed(inputs, "saved").items();
  if (const std::optional<Shard> shard = shard_of(inputs))
    return assess_shard(inputs.data, decoded, *shard, context, saved);
  return to_fields(assess(inputs.data, decoded, context, inputs.table("test"), saved));
}

Value run_focus(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(focus(inputs.data, decode<FocusOptions>("focus", options, context), context,
                         inputs.table("rows")));
}

}  // namespace

std::vector<Task> assessment_tasks() {
  return {{"assess", "Estimate how well procedures predict, rerunning each in every resample.",
           specs_of<AssessmentOptions>, run_assess, summarize_assessment},
          {"focus", "Find the model that best estimates one quantity.", specs_of<FocusOptions>,
           run_focus, summarize_focus}};
}

}  // namespace varsieve
