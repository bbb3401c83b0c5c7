#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "numeric/distributions.hpp"
#include "report/pictures/pictures.hpp"

namespace varsieve {
namespace {

void add_residuals(Pictures& pictures, const Value& result) {
  const List points = result["residuals"].items();
  if (points.empty()) return;
  const bool logistic = !result["selection"]["event"].is_null();
  const auto rows = result["selection"]["rows_used"].integer();
  const Picture::Mark dots{Picture::Kind::dot,
                           colours::blue,
                           points.size() > 150 ? 0.55 : 0.85,
                           {},
                           numbers_in(points, "fitted"),
                           numbers_in(points, "residual")};
  std::vector<double> heights = dots.y;
  heights.push_back(0);
  Picture picture{
      "residuals", "Residuals",
      logistic
          ? "Each point is the mean of rows with similar probabilities. A curve suggests a missing "
            "term."
          : "A curve suggests a missing square or product, and a funnel a logarithm or weights.",
      number_axis(logistic ? "Fitted probability" : "Fitted value", dots.x),
      number_axis("Observed less fitted", heights)};
  if (!logistic && std::ssize(points) < rows)
    picture.caption +=
        concat(" Shown: the largest of the ", rows, ", and an even sample of the rest.");
  picture.add_level(0);
  picture.add(dots);
  pictures.push_back(std::move(picture));
}

/// Daniel's (1959) plot. The line goes through the median, and so follows the inactive effects.
void add_half_normal(Pictures& pictures, const Value& result) {
  constexpr std::size_t most_labelled = 8;
  List effects = result["effects"].items();
  if (effects.size() < 3) return;
  const auto size_of = [](const Value& effect) { return std::abs(effect["effect"].number()); };
  std::ranges::stable_sort(effects, {}, size_of);
  const std::size_t count = effects.size();
  const auto quantile_of = [&](std::size_t i) {
    return t_quantile(0.5 + (static_cast<double>(i) + 0.5) / static_cast<double>(2 * count),
                      infinity);
  };
  Picture picture{
      "effects", "Half-normal plot of effects",
      "Each factor and pair is taken alone. Inactive ones lie near the line, and active ones well "
      "above it.",
      number_axis("Half-normal quantile", std::vector{0.0, 1.05 * quantile_of(count - 1)}),
      number_axis("Size of the effect", std::vector{0.0, size_of(effects.back())})};
  const double slope = size_of(effects[count / 2]) / quantile_of(count / 2);
  const double reach = std::min(picture.x.to, slope > 0 ? picture.y.to / slope : infinity);
  picture.add({Picture::Kind::dashes, {}, 0.5, {}, {0}, {0}, {reach}, {slope * reach}});
  Picture::Mark selected{Picture::Kind::square, colours::red, 1, "Selected"};
  Picture::Mark others{Picture::Kind::ring, colours::blue, 1, "Not selected"};
  std::vector<Picture::Mark> labels;
  const std::vector<std::string> chosen = result["selected"].texts();
  for (std::size_t i = 0; i < count; ++i) {
    const std::string& term = effects[i]["term"].text();
    (std::ranges::count(chosen, term) > 0 ? selected : others)
        .add(quantile_of(i), size_of(effects[i]));
    const bool stands_out =
        std::ranges::count(chosen, term) > 0 || size_of(effects[i]) > 1.5 * slope * quantile_of(i);
    if (stands_out && i + std::min(most_labelled, count / 2 + 1) >= count)
      labels.emplace_back().add(quantile_of(i), size_of(effects[i]), term);
  }
  picture.add_end_labels(labels);
  picture.add(std::move(others));
  picture.add(std::move(selected));
  pictures.push_back(std::move(picture));
}

}  // namespace

Pictures picture_report(const Value& result) {
  Pictures pictures;
  const auto take = [&](const char* part, Pictures (*draw)(const Value&),
                        std::string_view only = {}) {
    for (Picture& picture : result[part].is_null() ? Pictures() : draw(result[part])) {
      if (only.empty() || picture.name == only) pictures.push_back(std::move(picture));
    }
  };
  take("inference", picture_inference);
  take("assessment", picture_assessment, "errors");
  take(result["stability"].is_null() ? "assessment" : "stability", picture_assessment,
       "frequencies");
  take("selection", picture_selection);
  add_half_normal(pictures, result);
  add_residuals(pictures, result);
  return pictures;
}

}  // namespace varsieve
