#include "api/experiment_fields.hpp"
#include "api/task.hpp"
#include "report/experiment_summaries.hpp"

namespace varsieve {
namespace {

Value run_design(const Inputs& inputs, const Record& options, const Context& context) {
  const DesignTables tables{inputs.data, inputs.table("augment"), inputs.table("candidates")};
  return to_fields(design(decode<DesignOptions>("design", options, context), tables, context));
}

Value run_screen(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(screen(decode<ScreenOptions>("screen", options, context), inputs.data,
                          handed(inputs, "saved"), context));
}

Value run_simulate(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(
      simulate(decode<StudyOptions>("simulate", options, context),
               {inputs.data, handed(inputs, "saved").items(), inputs.checkpoint,
                shard_of(inputs).value_or(Shard()), handed(inputs, "elsewhere").items()},
               context));
}

}  // namespace

std::vector<Task> experiment_tasks() {
  return {
      {"design", "Choose the runs of a two-level experiment.", specs_of<DesignOptions>, run_design,
       summarize_design},
      {"screen", "Take the next step of a two-stage group screening experiment.",
       specs_of<ScreenOptions>, run_screen, summarize_screening},
      {"simulate", "Measure how well designs and methods find the active effects.",
       specs_of<StudyOptions>, run_simulate, summarize_study},
  };
}

}  // namespace varsieve
