#include "selection/refit.hpp"

#include <cmath>
#include <map>

#include "base/constants.hpp"
#include "data/compress.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {

Refit::Refit(const Design& design, const Basis& basis, std::vector<int> terms, Job& job)
    : design_(design), basis_(basis), terms_(std::move(terms)) {
  terms_.push_back(design.response());
  std::vector<int> columns;
  for (const int term : terms_) {
    starts_.push_back(static_cast<int>(columns.size()));
    for (int j = 0; j < design.width(term); ++j) columns.push_back(design.first_column(term) + j);
  }
  factor_ = compress_orthogonally(design, columns, job);
  lengths_ = normalize(factor_.columns(), factor_.rows());
}

int Refit::start_of(int term) const {
  return starts_[std::lower_bound(terms_.begin(), terms_.end(), term) - terms_.begin()];
}

Matrix Refit::columns_of(const Subset& model) const {
  Matrix matrix(factor_.rows(), 0);
  for (const int term : toggled(model, design_.response())) {
    for (int j = 0; j < design_.width(term); ++j) {
      std::copy_n(factor_.col(start_of(term) + j), factor_.rows(), matrix.append_column());
    }
  }
  return matrix;
}

double Refit::unit(int term, int part) const {
  return lengths_[start_of(term) + part] / design_.factor(design_.first_column(term) + part);
}

double Refit::rss(const Subset& model) const {
  Matrix matrix = columns_of(model);
  const int response = matrix.cols() - 1;
  Triangulation qr(matrix, basis_.tolerance);
  qr.take(0, response);
  const double scale = unit(design_.response(), 0) * std::sqrt(design_.weight_unit());
  const double rss = qr.residual(response) * scale * scale;
  return rss > basis_.exact_rss ? rss : 0;
}

std::vector<double> Refit::solve(const Subset& model) const {
  Matrix matrix = columns_of(model);
  const int response = matrix.cols() - 1;
  Triangulation qr(matrix, basis_.tolerance);
  Matrix triangle(matrix.rows(), 0);
  std::vector<int> independent;
  for (int j = 0; j < response; ++j) {
    if (!qr.take(j)) continue;
    std::copy_n(matrix.col(j), qr.rank(), triangle.append_column());
    independent.push_back(j);
  }
  solve_upper(triangle, {matrix.col(response), independent.size()});
  std::vector<double> solution(response, not_a_number);
  for (int i = 0; i < qr.rank(); ++i) solution[independent[i]] = matrix(i, response);
  return solution;
}

Model Refit::model(const Subset& model) const {
  const std::vector<Variable>& variables = design_.frame().variables;
  Model fitted{.response = variables[0],
               .intercept = design_.mean(design_.first_column(design_.response()))};
  std::map<int, int> places;
  const auto place_of = [&](int variable) {
    const auto [place, is_new] = places.try_emplace(variable, places.size());
    if (is_new) fitted.variables.push_back(variables[variable]);
    return place->second;
  };
  const std::vector<double> solution = solve(model);
  auto next = solution.begin();
  for (const int t : model) {
    const Term& term = design_.terms()[t];
    fitted.terms.push_back(
        {term.name, place_of(term.first), term.is_product() ? place_of(term.second) : -1});
    std::vector<double>& coefficients = fitted.coefficients.emplace_back();
    for (int j = 0; j < design_.width(t); ++j) {
      const double coefficient = *next++ * (unit(design_.response(), 0) / unit(t, j));
      coefficients.push_back(coefficient);
      if (!std::isnan(coefficient))
        fitted.intercept -= coefficient * design_.mean(design_.first_column(t) + j);
    }
  }
  return fitted;
}

}  // namespace varsieve
