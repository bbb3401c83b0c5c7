#include "overview/findings.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/criterion.hpp"

namespace varsieve {
namespace {

/// How far behind a model may be and still count as equally good, with the same in words.
std::pair<double, std::string> margin_of(const Selection& selection) {
  const std::string& name = selection.criterion_name;
  if (name == "gcv") return {0.01 * selection.criterion, "1% of its GCV"};
  if (name == "adjr2") return {0.005, "0.005 of its adjusted R2"};
  if (name != "cv") return {2, "2 of its " + criterion_label(name)};
  const auto chosen = std::ranges::find(selection.cv, selection.criterion, &CvPoint::error);
  return {chosen == selection.cv.end() ? 0 : chosen->se,
          "a standard error of its cross-validated error"};
}

}  // namespace

void note_close_rivals(const Selection& selection, Job& job) {
  if (std::isinf(selection.criterion)) return;  // Any larger model fits exactly too.
  const auto [margin, words] = margin_of(selection);
  std::size_t close = 0;
  for (const RankedModel& rival : std::span(selection.top).subspan(1))
    close += rival.criterion == selection.criterion ||
                     std::abs(rival.criterion - selection.criterion) <= margin
                 ? 1
                 : 0;
  if (close == 0) return;
  job.note("close_rivals", concat(close + 1 == selection.top.size() ? "At least " : "",
                                  count_of(close, "other model"), close == 1 ? " is" : " are",
                                  " about as good as this one: within ", words, "."));
}

void note_giveaway(const Dataset& data, const Selection& selection, const Options& options,
                   const Context& context, Job& job) {
  const bool logistic = selection.model.is_logistic();
  const double suspicious = logistic ? 0.9 : 0.98;
  if (selection.r_squared < suspicious || selection.joint) return;
  const Selection single = select(data,
                                  {.y = options.y,
                                   .method = "forward",
                                   .criterion = "ebic",
                                   .family = options.family,
                                   .event = options.event,
                                   .ignore = options.ignore,
                                   .categorical = options.categorical,
                                   .log = options.log,
                                   .weights = options.weights,
                                   .frequency_weights = options.frequency_weights,
                                   .level_case = options.level_case,
                                   .max_size = 1,
                                   .top = 1,
                                   .threads = options.threads},
                                  {.unicode = context.unicode});
  if (single.r_squared < suspicious) return;
  const std::string& column = single.model.variables[0].column;
  job.note("giveaway",
           concat(quote(column), " all but gives away the response: alone it explains ",
                  fixed(std::floor(1000 * single.r_squared) / 10, 1), "% of the ",
                  logistic ? "deviance" : "variance",
                  ". If it is derived from the response, or is not known in time, pass ",
                  job.option("ignore", column), "."));
}

void note_untried_pairs(const Report& report, const Options& options, Job& job) {
  if (report.effects.empty() || options.interactions || !options.interaction.empty()) return;
  job.note("two_level",
           concat("This looks like a two-level experiment, and only main effects were candidates. "
                  "To try pairs too, pass ",
                  job.option("interactions"), " and ", job.option("heredity", "weak"), "."));
}

}  // namespace varsieve
