#include "api/result_fields.hpp"
#include "api/task.hpp"
#include "report/summaries.hpp"
#include "varsieve/summary.hpp"

namespace varsieve {
namespace {

struct NoOptions {
  void describe(auto& /*field*/) {}
};

/// Takes the summaries `parts`, which are merged in order, and then the rows of the table, if it
/// has columns. Those start at `first_row`. With `serves`, the options of the call that the summary
/// is for, it is made to suit that and refused at once if it cannot.
Value run_accumulate(const Inputs& inputs, const Record& options, const Context& context) {
  std::optional<Options> call;
  if (const Value& verb = handed(inputs, "serves"); !verb.is_null())
    call = decode<Options>(verb.text(), options, context);
  const SummaryOptions recipe =
      call ? SummaryOptions::serving(*call) : decode<SummaryOptions>({}, options, context);
  Summary summary(recipe, context);
  const List parts = handed(inputs, "parts").items();
  for (const Value& saved : parts) {
    const Summary part = Summary::from_value(saved, recipe.selection.threads);
    // Without a response, the options are those of the first.
    if (&saved == parts.data() && recipe.selection.y.empty()) {
      summary = part;
    } else {
      summary.merge(part, context);
    }
  }
  if (call) summary.check_serves(*call, context);
  if (!inputs.data.columns.empty()) {
    const Value& first = handed(inputs, "first_row");
    summary.add(inputs.data, context,
                first.is_null() ? std::nullopt : std::optional<std::size_t>(first.integer()));
  }
  return summary.to_value();
}

/// In place of a table, they may be handed a `summary`.
Value on_rows(const Inputs& inputs, const Options& options, const auto& verb) {
  const Value& saved = handed(inputs, "summary");
  if (saved.is_null()) return to_fields(verb(inputs.data, options));
  return to_fields(verb(Summary::from_value(saved, options.threads), options));
}

Value run_select(const Inputs& inputs, const Record& options, const Context& context) {
  return on_rows(inputs, decode<Options>("select", options, context),
                 [&](const auto& rows, const Options& own) { return select(rows, own, context); });
}

Value run_path(const Inputs& inputs, const Record& options, const Context& context) {
  return on_rows(inputs, decode<Options>("path", options, context),
                 [&](const auto& rows, const Options& own) { return path(rows, own, context); });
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
       summarize_prediction},
      {"accumulate", "Reduce rows, a chunk at a time, to a summary that select and path take.",
       specs_of<SummaryOptions>, run_accumulate, nullptr},
  };
}

}  // namespace varsieve
