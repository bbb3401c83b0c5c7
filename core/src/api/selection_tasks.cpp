#include "api/result_fields.hpp"
#include "api/task.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

struct NoOptions {
  void describe(auto& /*field*/) {}
};

Value run_select(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(select(inputs.data, decode<Options>("select", options, context), context));
}

Value run_path(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(path(inputs.data, decode<Options>("path", options, context), context));
}

Value run_optimize(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(
      optimize(inputs.objective, decode<Options>("optimize", options, context), context));
}

Value run_predict(const Inputs& inputs, const Record& options, const Context& context) {
  decode<NoOptions>("predict", options, context);
  return to_fields(predict(Model::from_value(inputs.model), inputs.data, context));
}

}  // namespace

std::vector<Task> selection_tasks() {
  return {
      {"select", "Choose the terms that belong in a linear or logistic model.", specs_of<Options>,
       run_select, summarize_selection},
      {"path", "Follow a penalised fit as its penalty relaxes.", specs_of<Options>, run_path,
       summarize_path},
      {"optimize", "Search subsets of items for the best value of any function.", specs_of<Options>,
       run_optimize, summarize_optimum},
      {"predict", "Predict new rows from a saved model.", specs_of<NoOptions>, run_predict,
       nullptr},
  };
}

}  // namespace varsieve
