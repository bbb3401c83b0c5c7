#include "focus/full_model.hpp"

#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "data/compress.hpp"
#include "numeric/triangular.hpp"
#include "varsieve/error.hpp"

namespace varsieve::fic {
namespace {

[[noreturn]] void refuse_full_model(const std::string& reason, const Job& job) {
  throw InputError(concat("focus judges models against the one with every term, and ", reason,
                          ". Leave terms out with ", job.option("ignore"), "."));
}

/// The triangular factor of X'WX, where a logistic model's W holds the variances too.
Matrix information(const Design& design, const std::vector<double>& coefficients, Job& job) {
  const int size = design.columns() + 1;
  const std::vector<int> columns = sequence(size - 1);
  const auto fill = [&](Matrix& block, int first) {
    const int count = block.rows();
    design.fill(block.columns(1, size - 1), columns, first, count);
    for (int i = 0; i < count; ++i) block(i, 0) = design.root_weight(first + i);
    if (!design.is_binomial()) return;
    Matrix roots(count, 1);
    add_combination(roots.col(0), block.columns(), coefficients.data(), count);
    for (int i = 0; i < count; ++i) roots(i, 0) = 0.5 / std::cosh(roots(i, 0) / block(i, 0) / 2);
    for (int j = 0; j < size; ++j) multiply(block.col(j), roots.col(0), count);
  };
  return triangular_factor({design.rows(), size, fill}, job);
}

}  // namespace

void require_room_for_full_model(const Design& design, const Job& job) {
  constexpr int most_columns = 2000;
  const std::string size = count_of(design.columns() + 1, "coefficient");
  if (design.columns() + 1 >= design.rows())
    refuse_full_model(concat(count_of(design.rows(), "row"), " are too few for its ", size), job);
  if (design.columns() >= most_columns)
    refuse_full_model(concat("its ", size, " are past the limit of ", most_columns), job);
}

std::vector<double> coordinates_of(const LinearFit& fit, const Design& design) {
  std::vector<double> coordinates(design.columns() + 1);
  coordinates[0] = fit.intercept;
  for (std::size_t i = 0; i < fit.columns.size(); ++i) {
    coordinates[0] += fit.values[i] * design.mean(fit.columns[i]);
    coordinates[fit.columns[i] + 1] = fit.values[i] / design.factor(fit.columns[i]);
  }
  return coordinates;
}

FullModel fit_full_model(const Design& design, const Refit& refit, Job& job) {
  const Subset all = sequence(design.response());
  FullModel full{refit.fit(all), {}, {}, refit.quality(all).loss, infinity};
  for (int j = 0; j < design.columns(); ++j) {
    if (std::isnan(full.fit.values[j]))
      refuse_full_model(concat("there ", quote(design.terms()[design.term_at(j)].name),
                               " depends on earlier terms"),
                        job);
  }
  full.coefficients = coordinates_of(full.fit, design);
  double variance = 1 / design.weight_unit();
  if (design.is_binomial()) {
    if (LogisticRefit(design).estimate(all).separated_rows > 0)
      refuse_full_model("that one separates the classes, so its coefficients are infinite", job);
  } else {
    if (full.deviance == 0)
      refuse_full_model("that one fits exactly, which leaves no error to judge by", job);
    full.residual_df = design.observations() - design.columns() - 1;
    variance *= full.deviance / full.residual_df;
  }
  full.spread =
      inverse_transposed(information(design, full.coefficients, job), design.columns() + 1);
  for (int j = 0; j < full.spread.cols(); ++j)
    scale(full.spread.col(j), std::sqrt(variance), full.spread.rows());
  return full;
}

}  // namespace varsieve::fic
