#include "tuning/fold_moments.hpp"

#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "predictors/moment_predictors.hpp"

namespace varsieve {

bool FoldMoments::can_hold(const Design& design, int folds) {
  constexpr double most_cells = 1 << 26;
  const double columns = design.columns() + 2;
  return design.rows() / 64 >= folds &&
         folds * columns * (columns + RowSet::block / 2.0) <= most_cells;
}

bool FoldMoments::suit(const Design& design, const Folds& folds) {
  return design.has_cells() && !design.is_binomial() && suits_moments(design) &&
         folds.cover_all_rows() && can_hold(design, folds.count());
}

FoldMoments::FoldMoments(const Design& design, std::span<const int> fold_of_row, int folds,
                         Job& job)
    : design_(design),
      grams_(gram_by_group(design, sequence(design.columns() + 1), fold_of_row, folds, job)),
      total_(design.columns() + 2, design.columns() + 2) {
  for (const Matrix& gram : grams_) {
    for (int j = 0; j < gram.cols(); ++j) add_scaled(total_.col(j), 1, gram.col(j), j + 1);
  }
}

Moments FoldMoments::outside(int fold) const {
  Matrix gram = total_;
  for (int j = 0; j < gram.cols() && fold >= 0; ++j)
    add_scaled(gram.col(j), -1, grams_[fold].col(j), j + 1);
  return centred(std::move(gram));
}

Moments FoldMoments::without(std::span<const int> rows) const {
  const std::vector<int> columns = sequence(design_.columns() + 1);
  Matrix gram = total_;
  Matrix cells(1, gram.cols());
  std::vector<double> row(gram.cols());
  for (const int place : rows) {
    design_.fill(cells.columns(), columns, place, 1);
    for (const int j : columns) row[j] = cells(0, j);
    row.back() = design_.root_weight(place);
    for (int j = 0; j < gram.cols(); ++j) add_scaled(gram.col(j), -row[j], row.data(), j + 1);
  }
  return centred(std::move(gram));
}

bool FoldMoments::keeps_digits(const Moments& part) const {
  constexpr double least_share = 1e-3;
  for (int j = 0; j < part.gram.cols(); ++j) {
    if (!(part.gram(j, j) > least_share * total_(j, j))) return false;
  }
  return true;
}

Moments FoldMoments::centred(Matrix products) const {
  const int size = design_.columns() + 1;
  Moments moments{std::move(products), means_of(design_)};
  Matrix& gram = moments.gram;
  moments.total_weight = gram(size, size);
  const double* sums = gram.col(size);

  for (int j = 0; j < size; ++j) {
    const double shift = sums[j] / moments.total_weight;
    add_scaled(gram.col(j), -shift, sums, j + 1);
    if (design_.factor(j) > 0) moments.means[j] += shift / design_.factor(j);
  }
  gram.shrink(size, size);
  return moments;
}

std::unique_ptr<Predictors> FoldMoments::training(const Blocks& blocks, int fold) const {
  // What subtraction leaves of a column that varies in one fold only.
  std::vector<double> noise(design_.columns() + 1);
  for (int j = 0; j < std::ssize(noise); ++j) noise[j] = 1e-12 * total_(j, j);
  return std::make_unique<MomentPredictors>(design_, blocks, outside(fold), noise);
}

FoldScore FoldMoments::score(int fold, std::span<const LinearFit> fits) const {
  const Matrix& gram = grams_[fold];
  const int response = design_.columns();
  FoldScore score{.weight = gram(response + 1, response + 1)};
  for (const LinearFit& fit : fits) {
    // The residual, as a combination of the columns that the moments are of.
    std::vector<double> residual(response + 2);
    residual[response] = 1 / design_.factor(response);
    residual[response + 1] = design_.mean(response) - fit.intercept;
    for (std::size_t i = 0; i < fit.columns.size(); ++i) {
      const int j = fit.columns[i];
      if (fit.values[i] != 0) residual[j] = -fit.values[i] / design_.factor(j);
      residual[response + 1] -= fit.values[i] * design_.mean(j);
    }
    double squares = 0;
    for (int j = 0; j < response + 2; ++j) {
      if (residual[j] != 0)
        squares +=
            residual[j] * (2 * dot(gram.col(j), residual.data(), j) + gram(j, j) * residual[j]);
    }
    score.squares.push_back(std::max(squares, 0.0));
  }
  return score;
}

}  // namespace varsieve
