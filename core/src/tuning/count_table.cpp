#include "tuning/count_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Among so many rows, one that is held out is not missed.
int ample_rows(const Design& design) {
  constexpr int most_rows = 20'000;
  constexpr int most_cells = 1 << 23;
  return std::min(most_rows, most_cells / (design.columns() + design.responses()));
}

bool has_whole_weights(const Design& design) {
  bool any_above_one = false;
  for (int place = 0; place < design.rows(); ++place) {
    const double weight = std::pow(design.root_weight(place), 2) * design.weight_unit();
    if (std::abs(weight - std::round(weight)) > 1e-12 * weight) return false;
    any_above_one = any_above_one || std::round(weight) > 1;
  }
  return any_above_one;
}

/// No row repeats another, and most share their predictors with a row of the other class.
bool pairs_its_classes(const Design& design) {
  const Frame& frame = design.frame();
  std::map<std::vector<double>, std::vector<double>> classes_of;
  for (int place = 0; place < design.rows(); ++place) {
    std::vector<double> predictors;
    for (const Column& cells : std::span(frame.cells).subspan(1))
      predictors.push_back(cells[frame.rows[place]]);
    std::vector<double>& classes = classes_of[predictors];
    classes.push_back(frame.cells[0][frame.rows[place]]);
    if (std::ranges::count(classes, classes.back()) > 1) return false;
  }
  const auto pairs = design.rows() - std::ssize(classes_of);
  return 4 * pairs > design.rows();
}

}  // namespace

std::optional<int> bundle_size(const Design& design) {
  const int ample = ample_rows(design);
  if (!design.counts_observations() || design.groups() != nullptr || design.rows() >= ample)
    return {};
  if (!design.has_cells())
    throw RowsNeeded("Cross-validation of a small table of counts needs the rows themselves.");
  return (design.observations() - 1) / ample + 1;
}

bool looks_like_counts(const Design& design) {
  const bool is_in_doubt = design.is_binomial() && !design.is_resample() &&
                           design.observations() == design.rows() && design.groups() == nullptr &&
                           design.rows() < ample_rows(design);
  return is_in_doubt && has_whole_weights(design) && pairs_its_classes(design);
}

void require_declared_counts(const Design& design, const Job& job) {
  if (!looks_like_counts(design)) return;
  throw InputError(
      concat("The rows look like a table of counts, and holding them out whole would "
             "misjudge every model. Pass ",
             job.option("frequency_weights"), " if the weights count observations."));
}

}  // namespace varsieve
