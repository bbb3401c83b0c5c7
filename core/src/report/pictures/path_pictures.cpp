#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "report/pictures/pictures.hpp"

namespace varsieve {
namespace {

/// In R a record with no fields is an empty vector.
Record fields_if_any(const Value& value) {
  return std::holds_alternative<Record>(value.variant()) ? value.record() : Record();
}

struct Strand {
  std::string name;
  /// At each point, times the column's standard deviation.
  std::vector<double> values;
  double area = 0;
};

/// Those that are largest over the whole path come first, which favours the ones that enter early.
std::vector<Strand> strands_of(const Value& result, std::size_t points) {
  std::map<std::string, double> deviations;
  for (const auto& [name, deviation] : fields_if_any(result["deviations"]))
    deviations[name] = deviation.number();
  std::map<std::string, Strand> strands;
  const List fits = result["coefficients"].items();
  for (std::size_t point = 0; point < points; ++point) {
    for (const auto& [name, value] : fields_if_any(fits.at(point))) {
      Strand& strand =
          strands.try_emplace(name, Strand{name, std::vector<double>(points)}).first->second;
      strand.area += std::abs(strand.values[point] = value.number() * deviations[name]);
    }
  }
  std::vector<Strand> sorted;
  sorted.reserve(strands.size());
  for (auto& [name, strand] : strands) sorted.push_back(std::move(strand));
  std::ranges::stable_sort(sorted, std::greater(), &Strand::area);
  return sorted;
}

}  // namespace

Pictures picture_path(const Value& result) {
  constexpr std::size_t most_labelled = 12;
  constexpr std::size_t most_drawn = 120;
  constexpr std::size_t most_points = 250;
  const bool dantzig = result["method"].text() == "dantzig";
  std::vector<double> places = result[dantzig ? "deltas" : "lambdas"].numbers();
  const bool logged = !places.empty() && places.back() > 0 && !dantzig && !result["knots"].flag();
  for (double& place : places) place = logged ? std::log10(place) : place;
  std::vector<Strand> strands = strands_of(result, places.size());
  if (places.size() < 2 || strands.empty()) return {};

  Picture picture{"path", "Coefficients as the penalty relaxes",
                  "Each is multiplied by its column's standard deviation."};
  std::size_t labelled = std::min(strands.size(), most_labelled);
  while (strands.size() > most_labelled && strands[labelled - 1].area < strands[0].area / 12)
    --labelled;
  if (labelled < strands.size())
    picture.caption += concat(" The ", labelled, " largest of ", strands.size(), " are named.");
  // Knots crowd together as the penalty nears zero, but not by the size of the fit.
  const bool by_norm = result["knots"].flag();
  for (std::size_t i = 0; by_norm && i < places.size(); ++i) {
    places[i] = 0;
    for (const Strand& strand : strands) places[i] += std::abs(strand.values[i]);
  }
  strands.resize(std::min(strands.size(), most_drawn));
  std::vector<double> values{0};
  for (const Strand& strand : strands)
    values.insert(values.end(), {std::ranges::min(strand.values), std::ranges::max(strand.values)});
  picture.y = number_axis("Standardised coefficient", values);
  picture.x = logged ? log_axis("Penalty", places)
                     : number_axis(by_norm   ? "Sum of their sizes"
                                   : dantzig ? "Bound"
                                             : "Penalty",
                                   places);
  if (!by_norm) std::swap(picture.x.from, picture.x.to);
  picture.x.to += picture.x.span() / 25;  // Room for the lines to the labels.
  picture.lines = 18;
  picture.add_level(0);
  std::vector<Picture::Mark> labels;
  const std::size_t stride = places.size() / most_points + 1;
  for (std::size_t s = strands.size(); s-- > 0;) {
    const bool named = s < labelled;
    Picture::Mark line{Picture::Kind::line, named ? colours::series(s) : "", named ? 1 : 0.12};
    for (std::size_t i = (places.size() - 1) % stride; i < places.size(); i += stride)
      line.add(places[i], strands[s].values[i]);
    if (named)
      labels.emplace_back(Picture::Mark{.colour = line.colour})
          .add(places.back(), line.y.back(), strands[s].name);
    picture.add(std::move(line));
  }
  picture.add_end_labels(labels);
  return {picture};
}

Pictures picture_prediction(const Value& result) {
  constexpr int bins = 24;
  // Several responses have no one scale.
  if (std::holds_alternative<Record>(result["predictions"].variant())) return {};
  std::vector<double> values = result["predictions"].numbers();
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.size() < 2) return {};
  Picture picture{"predictions", "The spread of the predictions", "",
                  number_axis("Prediction", values)};
  const double width = picture.x.span() / bins;
  std::vector<double> counts(bins + 1);
  for (const double value : values) ++counts[static_cast<int>((value - picture.x.from) / width)];
  picture.y = count_axis("Rows", counts);
  picture.y.from = 0;
  Picture::Mark bars{Picture::Kind::box, colours::blue};
  for (int bin = 0; bin < bins; ++bin)
    bars.add(picture.x.from + (bin + 0.05) * width, 0, picture.x.from + (bin + 0.95) * width,
             counts[bin]);
  picture.add(std::move(bars));
  return {picture};
}

}  // namespace varsieve
