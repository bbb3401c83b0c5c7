#include "report/methods.hpp"

#include "base/text.hpp"
#include "methods/method.hpp"
#include "model/criterion.hpp"
#include "report/assessment_summaries.hpp"
#include "report/inference_summary.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

std::string_view name_method(const std::string& method) {
  return method_named(method).label;
}

std::string name_model(const Value& result) {
  return concat(result["event"].is_null() ? "a linear" : "a logistic", " model for ",
                describe_response(result));
}

}  // namespace

std::string explain_selection(const Value& result) {
  const bool proved = result["proved_best"].flag();
  return concat("The terms of ", name_model(result), " were chosen from ",
                count_of(result["candidates"].integer(), "candidate"), ", on ",
                count_of(result["rows_used"].integer(), "complete row"), ", by ",
                proved ? "a complete search" : name_method(result["method"].text()),
                " under the criterion ", criterion_label(result["criterion"]["name"].text()),
                ". The model is ", proved ? "" : "not ",
                "proved to be the best that the options allow. Its coefficients are ",
                result["penalized"].flag() ? "penalised" : "not corrected for the selection", ".");
}

std::string explain_path(const Value& result) {
  return concat("The path of ", name_model(result), " under ", name_method(result["method"].text()),
                " was computed ",
                result["knots"].flag() ? "exactly, from knot to knot" : "on a grid", ", from ",
                count_of(result["rows_used"].integer(), "complete row"),
                ". The intercept is not penalised.");
}

std::string explain_optimum(const Value& result) {
  return concat("Subsets were searched by ", name_method(result["method"].text()), ". ",
                describe_starts(result), " The best found is not proved to be the best.");
}

std::string explain_prediction(const Value& /*result*/) {
  return "A saved model was applied to each row, with columns matched by name. A level that the "
         "model had "
         "not seen counted as the average level.";
}

std::string explain_inference(const Value& result) {
  return concat("The tests and ", 100 * result["level"].number(),
                "% intervals allow for the selection, and are ",
                result["exact"].flag() ? "exact" : "approximate", ". ",
                join(describe_tests(result), " "));
}

std::string explain_assessment(const Value& result) {
  return concat("Prediction error was estimated by ", describe_resampling(result),
                result["resamples"].integer() > 0
                    ? ", with encoding, selection, tuning and fitting repeated in every resample"
                    : "",
                ". The baseline is the intercept alone. Standard errors come from the spread "
                "between rows, and ignore that the fits share rows.");
}

std::string explain_focus(const Value& result) {
  return concat("Submodels of ", name_model(result), " were ranked by the ",
                result["ranked_by"].text(), " estimate of their mean squared error for ",
                result["focus"].text(),
                ": the focused information criterion of Claeskens and Hjort (2003). It takes the "
                "model with all ",
                count_of(result["candidates"].integer(), "term"), " as true.");
}

std::string explain_report(const Value& result) {
  std::string text = explain_selection(result["selection"]);
  if (!result["inference"].is_null()) text += " " + explain_inference(result["inference"]);
  if (!result["assessment"].is_null()) text += " " + explain_assessment(result["assessment"]);
  if (result["stability"].is_null()) return text;
  return concat(text, " Stability is from rerunning the selection on ",
                result["stability"]["resamples"].integer(), " ", name_redraws(result["stability"]),
                ".");
}

std::string explain_design(const Value& result) {
  const auto starts = result["starts"].integer();
  return concat("A design of ", count_of(result["runs"].integer(), "run"), " for ",
                count_of(result["factors"].items().size(), "two-level factor"),
                starts > 0
                    ? concat(" was found by exchanges from ", count_of(starts, "random start"))
                    : " was constructed directly",
                ". It is ", result["proved_best"].flag() ? "" : "not ",
                "proved to be the best. The order of the new runs is random.");
}

std::string explain_screening(const Value& result) {
  return concat("In two-stage group screening the factors are first varied in groups, here ",
                result["groups"].items().size(),
                ". The factors of the groups that seem active are then varied one by one in a "
                "second experiment.");
}

std::string explain_study(const Value& result) {
  return concat("In each of ", count_of(result["scenarios"].items().size(), "scenario"),
                ", active effects and normal errors were drawn at random, and every method was run "
                "on the same draws. Sensitivity is "
                "the share of active effects that were selected, and the false discovery rate the "
                "share of selected effects that were not active.");
}

std::string explain_graph(const Value& result) {
  return concat("The precision matrix was estimated by the graphical lasso, with a penalty of ",
                result["penalty"].number(), " on the cells off the diagonal, to a duality gap of ",
                significant(result["gap"].number(), 2), ".");
}

}  // namespace varsieve
