#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "report/assessment_summaries.hpp"
#include "report/pictures/pictures.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

constexpr std::size_t most_named_rows = 24;

Picture draw_errors(const Value& result) {
  const List estimates = result["estimates"].items();
  const std::string& loss = estimates[0]["loss"].text();
  std::vector<std::string> methods;
  Picture::Mark bars{Picture::Kind::segment, colours::blue};
  Picture::Mark honest{Picture::Kind::dot, colours::blue, 1, "Held-out rows"};
  Picture::Mark training{Picture::Kind::ring, colours::red, 1, "Training rows"};
  for (const Value& estimate : estimates) {
    const double value = estimate["value"].number();
    if (estimate["loss"].text() != loss ||
        estimate["estimator"].text() != result["estimator"].text() || std::isnan(value))
      continue;
    const auto row = static_cast<double>(methods.size());
    const double reach = std::fmax(2 * estimate["se"].number(), 0);
    const std::string& method = methods.emplace_back(estimate["method"].text());
    bars.add(std::max(value - reach, 0.0), row, value + reach, row);
    honest.add(value, row);
    training.add(find_estimate(estimates, method, loss, "training")["value"].number(), row);
  }
  std::vector<double> ends = training.x;
  for (const std::vector<double>& more : {bars.x, bars.x_end})
    ends.insert(ends.end(), more.begin(), more.end());
  return {"errors",
          "Prediction error",
          "Lines reach two standard errors. The baseline, intercept, uses no term.",
          number_axis(loss_label(loss), ends),
          name_axis(methods),
          {bars, training, honest},
          static_cast<int>(methods.size()) * 3 / 2 + 1};
}

void add_frequencies(Pictures& pictures, const Value& result) {
  constexpr std::array shapes{Picture::Kind::dot, Picture::Kind::ring, Picture::Kind::square,
                              Picture::Kind::frame};
  List records = result["frequencies"].items();
  if (records.empty() || result["resamples"].integer() < 2) return;
  std::ranges::stable_sort(records, std::greater(),
                           [](const Value& record) { return record["frequency"].number(); });
  std::vector<Picture::Mark> marks;
  for (const Value& procedure : result["procedures"].items())
    marks.push_back({shapes[marks.size() % shapes.size()], colours::series(marks.size()), 1,
                     printable(procedure["method"].text())});
  const std::size_t methods = marks.size();
  if (methods == 1)
    marks = {{Picture::Kind::box, colours::blue, 1, "Selected on all rows"},
             {Picture::Kind::box, {}, 0.3, "Not selected"}};
  std::vector<std::string> terms;
  for (const Value& record : records) {
    const auto row =
        static_cast<std::size_t>(std::ranges::find(terms, record["term"].text()) - terms.begin());
    if (row == most_named_rows) continue;
    if (row == terms.size()) terms.push_back(record["term"].text());
    const auto y = static_cast<double>(row);
    if (methods == 1) {
      marks[record["selected"].flag() ? 0 : 1].add(0, y - 0.35, record["frequency"].number(),
                                                   y + 0.35);
      continue;
    }
    const auto mark =
        std::ranges::find(marks, printable(record["method"].text()), &Picture::Mark::key);
    mark->add(record["frequency"].number(), y + 0.4 * (static_cast<double>(mark - marks.begin()) /
                                                           static_cast<double>(methods - 1) -
                                                       0.5));
  }
  Picture picture{"frequencies",
                  "How often each term was chosen",
                  concat("In ", count_of(result["resamples"].integer(), "resample"), "."),
                  share_axis("Share of the resamples"),
                  name_axis(terms),
                  {},
                  static_cast<int>(terms.size() * (methods > 1 ? 3 : 2) / 2) + 1};
  if (terms.size() == most_named_rows) picture.caption += " Only the commonest terms are shown.";
  for (Picture::Mark& mark : marks) picture.add(std::move(mark));
  if (result["resample"].text() == "halves") picture.add_upright(result["threshold"].number());
  pictures.push_back(std::move(picture));
}

}  // namespace

Pictures picture_inference(const Value& result) {
  List tests = result["tests"].items();
  std::erase_if(tests, [](const Value& test) { return std::isnan(test["lower"].number()); });
  if (tests.empty()) return {};
  Picture picture{
      "intervals",
      concat(100 * result["level"].number(), "% intervals that allow for the selection"),
      "Each term is on a scale of its own.",
      {"Coefficient", -1.1, 1.1, {-0.6, 0, 0.6}, {"below", "0", "above"}}};
  if (tests.size() > most_named_rows) {
    picture.caption +=
        concat(" These ", most_named_rows, " of ", tests.size(), " have the least p-values.");
    std::ranges::stable_sort(tests, {}, [](const Value& test) { return test["p_value"].number(); });
    tests.resize(most_named_rows);
  }
  std::vector<std::string> names;
  Picture::Mark bars{Picture::Kind::segment, colours::blue};
  Picture::Mark open{Picture::Kind::dashes, colours::blue, 1, "Without end"};
  Picture::Mark clear{Picture::Kind::dot, colours::blue, 1, "Interval leaves out zero"};
  Picture::Mark unclear{Picture::Kind::ring, colours::red, 1, "Interval holds zero"};
  Picture::Mark figures{Picture::Kind::text_after};
  for (const Value& test : tests) {
    const auto row = static_cast<double>(names.size());
    names.push_back(test["coefficient"].text());
    const std::array values{test["lower"].number(), test["estimate"].number(),
                            test["upper"].number()};
    double unit = 1e-300;
    for (const double value : values)
      unit = std::isfinite(value) ? std::max(unit, std::abs(value)) : unit;
    const auto place = [&](int i) {
      return std::clamp(values[i] / unit, picture.x.from, picture.x.to);
    };
    (std::isfinite(values[2] - values[0]) ? bars : open).add(place(0), row, place(2), row);
    if (!std::isnan(values[1]))
      (values[0] > 0 || values[2] < 0 ? clear : unclear).add(place(1), row);
    int digits = 2;
    while (digits < 6 && rounded(values[0], digits) == rounded(values[2], digits)) ++digits;
    figures.add(picture.x.to, row,
                concat(rounded(values[0], digits), " to ", rounded(values[2], digits)));
  }
  picture.y = name_axis(names);
  picture.lines = static_cast<int>(names.size()) * 5 / 4 + 1;
  picture.add_upright(0);
  for (const Picture::Mark& mark : {bars, open, clear, unclear, figures}) picture.add(mark);
  return {picture};
}

Pictures picture_assessment(const Value& result) {
  Pictures pictures{draw_errors(result)};
  add_frequencies(pictures, result);
  return pictures;
}

Pictures picture_focus(const Value& result) {
  constexpr std::size_t most_models = 200;
  List models = result["top"].items();
  models.resize(std::min(models.size(), most_models));
  const Value& full = result["full"];
  Picture::Mark best{Picture::Kind::square, colours::red, 1, "Best"};
  Picture::Mark others{Picture::Kind::ring, colours::blue, 0.8, "Next best"};
  Picture::Mark bars{Picture::Kind::segment, colours::blue, 0.25};
  for (const Value& model : models) {
    const double estimate = model["estimate"].number();
    const double error = model["rmse"].number();
    (best.x.empty() ? best : others).add(estimate, error);
    bars.add(estimate - model["se"].number(), error, estimate + model["se"].number(), error);
  }
  const double error = full["rmse"].number();
  std::vector<double> across{full["lower"].number(), full["upper"].number()};
  for (const std::vector<double>& more : {bars.x, bars.x_end})
    across.insert(across.end(), more.begin(), more.end());
  std::vector<double> errors = bars.y;
  errors.push_back(error);
  Picture picture{"fic", "Each model's estimate and error",
                  "Lower is better. Faint lines reach one standard error, and the strong one is "
                  "the full model's interval.",
                  number_axis("Estimate of the focus", across),
                  number_axis("Root mean squared error", errors)};
  picture.add({Picture::Kind::segment, {}, 1, {}, {across[0]}, {error}, {across[1]}, {error}});
  picture.add({Picture::Kind::dot, {}, 1, "Every term", {full["estimate"].number()}, {error}});
  for (const Picture::Mark& mark : {bars, others, best}) picture.add(mark);
  return {picture};
}

}  // namespace varsieve
