#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "model/criterion.hpp"
#include "report/pictures/pictures.hpp"

namespace varsieve {
namespace {

using Kind = Picture::Kind;

/// The few worst values of a search can be so far out that all others would lie on one line. This
/// axis leaves them off. `sign` is -1 if larger is better.
Picture::Axis axis_near_best(std::string title, std::vector<double> values, double sign) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(values, {}, [&](double value) { return sign * value; });
  const auto is_same = [](double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(a); };
  values.erase(std::unique(values.begin(), values.end(), is_same), values.end());
  const double reach = values.empty() ? 0 : 4 * std::abs(values[values.size() / 2] - values[0]);
  while (reach > 0 && std::abs(values.back() - values[0]) > reach) values.pop_back();
  return number_axis(std::move(title), values);
}

void add_sizes(Pictures& pictures, const Value& result) {
  const std::string& name = result["criterion"]["name"].text();
  const List top = result["top"].items();
  const bool by_size = !result["by_size"].items().empty();
  const List route = result[by_size ? "by_size" : "steps"].items();
  List all = route;
  all.insert(all.end(), top.begin(), top.end());
  std::erase_if(all,
                [](const Value& model) { return !std::isfinite(model["criterion"].number()); });
  if (all.size() < 2 || name == "cv") return;
  Picture picture{"sizes", concat(criterion_label(name), " against size"),
                  concat(name == "adjr2" ? "Higher" : "Lower", " is better."),
                  count_axis("Terms", numbers_in(all, "size")),
                  axis_near_best(criterion_label(name), numbers_in(all, "criterion"),
                                 name == "adjr2" ? -1 : 1)};
  const auto add_models = [&](Picture::Mark mark, std::span<const Value> models) {
    for (const Value& model : models) {
      if (picture.y.holds(model["criterion"].number()))
        mark.add(model["size"].number(), model["criterion"].number());
    }
    picture.add(std::move(mark));
  };
  add_models({Kind::line, {}, 0.5}, route);
  add_models({Kind::dot, {}, 0.6, by_size ? "Best of its size" : "After each step"}, route);
  add_models({Kind::ring, colours::blue, 1, "Nearest rivals"}, std::span(top).subspan(1));
  add_models({Kind::square, colours::red, 1, "Selected"}, std::span(top).first(1));
  if (!std::ranges::all_of(numbers_in(all, "criterion"),
                           [&](double value) { return picture.y.holds(value); }))
    picture.caption += " Far worse models are left off.";
  pictures.push_back(std::move(picture));
}

void add_top_models(Pictures& pictures, const Value& result) {
  constexpr std::size_t most_models = 12;
  constexpr std::size_t most_terms = 24;
  List top = result["top"].items();
  top.resize(std::min(top.size(), most_models));
  std::vector<std::string> terms;
  std::map<std::string, std::vector<int>> holders;
  for (int rank = 1; const Value& model : top) {
    for (const std::string& term : model["terms"].texts()) {
      if (holders[term].empty()) terms.push_back(term);
      holders[term].push_back(rank);
    }
    ++rank;
  }
  if (top.size() < 2 || terms.empty()) return;
  Picture picture{"models", "Which terms the best models hold",
                  "Terms that all of them hold are the safer ones."};
  if (const std::size_t all = terms.size(); all > most_terms) {
    std::stable_partition(terms.begin(), terms.end(), [&](const std::string& term) {
      return holders[term].size() < top.size();
    });
    terms.resize(most_terms);
    picture.caption = concat("Of their ", all, " terms, those that they differ in come first.");
  }
  picture.y = name_axis(terms);
  picture.x = {"Rank of the model", 0.5, static_cast<double>(top.size()) + 0.5};
  for (std::size_t rank = 1; rank <= top.size(); ++rank) {
    picture.x.ticks.push_back(static_cast<double>(rank));
    picture.x.labels.push_back(concat(rank));
  }
  picture.lines = static_cast<int>(terms.size()) + 1;
  Picture::Mark selected{Kind::box, colours::red};
  Picture::Mark rivals{Kind::box, colours::blue, 0.7};
  for (int row = 0; const std::string& term : terms) {
    for (const int rank : holders[term])
      (rank == 1 ? selected : rivals).add(rank - 0.45, row - 0.4, rank + 0.45, row + 0.4);
    ++row;
  }
  picture.add(std::move(selected));
  picture.add(std::move(rivals));
  pictures.push_back(std::move(picture));
}

void add_cv_curve(Pictures& pictures, const Value& result) {
  List curve = result["cv"].items();
  const bool by_penalty = !std::isnan(result["tuning"]["lambda"].number());
  const auto place_of = [&](const Value& point) {
    return by_penalty ? std::log10(point["lambda"].number()) : point["size"].number();
  };
  std::erase_if(curve, [&](const Value& point) {
    return !std::isfinite(point["error"].number() + place_of(point));
  });
  if (curve.size() < 2) return;
  std::vector<double> places(curve.size());
  std::ranges::transform(curve, places.begin(), place_of);
  Picture::Mark bars{Kind::segment, colours::blue, 0.35, "One standard error"};
  Picture::Mark errors{by_penalty ? Kind::line : Kind::dot, colours::blue};
  Picture::Mark chosen{Kind::square, colours::red, 1, "Selected"};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const double error = curve[i]["error"].number();
    bars.add(places[i], error - curve[i]["se"].number(), places[i],
             error + curve[i]["se"].number());
    errors.add(places[i], error);
    if (chosen.x.empty() && error == result["criterion"]["value"].number())
      chosen.add(places[i], error);
  }
  std::vector<double> ends = bars.y;
  ends.insert(ends.end(), bars.y_end.begin(), bars.y_end.end());
  Picture picture{
      "cv", "Cross-validated error",
      "The least error is optimistic, since it was chosen for being low.",
      by_penalty ? log_axis("Penalty", places) : count_axis("Terms", places),
      number_axis(result["event"].is_null() ? "Mean squared error" : "Mean deviance", ends)};
  if (by_penalty) std::swap(picture.x.from, picture.x.to);
  for (const Picture::Mark& mark : {bars, errors, chosen}) picture.add(mark);
  pictures.push_back(std::move(picture));
}

void add_trace(Pictures& pictures, const Value& result, std::string label) {
  const List trace = result["trace"].items();
  if (trace.size() < 2) return;
  const std::vector<double> bests = numbers_in(trace, "best");
  const auto same_start = [&](const Value& point) {
    return point["start"].integer() == trace[0]["start"].integer();
  };
  const double sign = bests[std::ranges::count_if(trace, same_start) - 1] > bests[0] ? -1 : 1;
  Picture picture{"trace", "The progress of the search",
                  "Each line is the best that one start had found. Starts that end level agree.",
                  count_axis("Models scored", numbers_in(trace, "models_scored")),
                  axis_near_best(std::move(label), bests, sign)};
  std::map<std::int64_t, Picture::Mark> lines;
  for (const Value& point : trace) {
    const double best = point["best"].number();
    Picture::Mark& line =
        lines.try_emplace(point["start"].integer(), Picture::Mark{Kind::line, colours::blue, 0.6})
            .first->second;
    if (std::isfinite(best))
      line.add(point["models_scored"].number(), std::clamp(best, picture.y.from, picture.y.to));
  }
  Picture::Mark ends{Kind::dot, colours::red, 1, "End of a start"};
  for (auto& [start, line] : lines) {
    if (!line.x.empty()) ends.add(line.x.back(), line.y.back());
    picture.add(std::move(line));
  }
  picture.add(std::move(ends));
  pictures.push_back(std::move(picture));
}

}  // namespace

std::vector<double> numbers_in(const List& records, std::string_view field) {
  std::vector<double> numbers(records.size());
  std::ranges::transform(records, numbers.begin(),
                         [&](const Value& record) { return record[field].number(); });
  return numbers;
}

Pictures picture_selection(const Value& result) {
  Pictures pictures;
  add_cv_curve(pictures, result);
  add_sizes(pictures, result);
  add_top_models(pictures, result);
  add_trace(pictures, result, criterion_label(result["criterion"]["name"].text()));
  if (result["response"].items().size() > 1 && result["precision_responses"].items().size() > 1)
    pictures.push_back(draw_precision(result["precision_responses"].texts(), result["precision"]));
  return pictures;
}

Pictures picture_optimum(const Value& result) {
  Pictures pictures;
  add_trace(pictures, result, "Objective");
  return pictures;
}

}  // namespace varsieve
