#include "selection/refit.hpp"

#include <cmath>
#include <map>
#include <set>

#include "base/constants.hpp"
#include "data/compress.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {

Refit::Refit(const Design& design, Subset terms, Precision precision, Job& job) : design_(design) {
  if (design.is_binomial()) {
    logistic_ = std::make_unique<LogisticRefit>(design);
    return;
  }
  terms.push_back(design.response());
  columns_ = design.columns_of(terms);
  // QR of so many columns would take longer than the search.
  constexpr int most_by_qr = 256;
  std::optional<Matrix> quick;
  if (std::ssize(columns_) > most_by_qr) quick = compress_by_gram(design, columns_, job);
  factor_ = quick ? *std::move(quick) : compress_orthogonally(design, columns_, job);
  lengths_ = normalize(factor_.columns(), factor_.rows());
  const Precision own = precision_of(design, columns_, lengths_);
  precision_ = {std::max(own.tolerance, precision.tolerance),
                std::max(own.exact_rss, precision.exact_rss)};
}

int Refit::place_of(int column) const {
  return static_cast<int>(std::lower_bound(columns_.begin(), columns_.end(), column) -
                          columns_.begin());
}

double Refit::unit(int column) const {
  const double factor = design_.factor(column);
  return factor == 0 ? 0 : lengths_[place_of(column)] / factor;
}

Matrix Refit::gather_columns(const std::vector<int>& columns) const {
  Matrix matrix;
  const int count = static_cast<int>(columns.size());
  matrix.reshape(factor_.rows(), count + design_.responses());
  for (int j = 0; j < matrix.cols(); ++j) {
    const int column = j < count ? columns[j] : design_.columns() + j - count;
    std::copy_n(factor_.col(place_of(column)), factor_.rows(), matrix.col(j));
  }
  return matrix;
}

Fit Refit::quality(const Subset& model) const {
  if (logistic_) {
    const Fit fit = logistic_->quality(model);
    return {fit.loss > logistic_->outcomes().exact_loss() ? fit.loss : 0, fit.df};
  }
  Matrix matrix = gather_columns(design_.columns_of(model));
  const int response = matrix.cols() - 1;
  Triangulation qr(matrix, precision_.tolerance);
  qr.take(0, response);
  const double scale = unit(design_.columns()) * std::sqrt(design_.weight_unit());
  const double rss = qr.residual(response) * scale * scale;
  return {rss > precision_.exact_rss ? rss : 0, qr.rank() + 1};
}

LinearFit Refit::fit(const Subset& model) const {
  return logistic_ ? logistic_->fit(model) : solve(model)[0].fit;
}

std::vector<Refit::Solution> Refit::solve(const Subset& model) const {
  const std::vector<int> columns = design_.columns_of(model);
  const int count = static_cast<int>(columns.size());
  Matrix matrix = gather_columns(columns);
  Triangulation qr(matrix, precision_.tolerance);
  Matrix triangle(matrix.rows(), 0);
  std::vector<int> independent;
  for (int j = 0; j < count; ++j) {
    if (!qr.take(j)) continue;
    std::copy_n(matrix.col(j), qr.rank(), triangle.append_column());
    independent.push_back(j);
  }
  std::vector<Solution> solutions;
  for (int j = 0; j < design_.responses(); ++j) {
    const int response = design_.columns() + j;
    const double total = std::pow(unit(response), 2) * design_.weight_unit();
    LinearFit fit{columns, std::vector(columns.size(), not_a_number), design_.mean(response)};
    solve_upper(triangle, {matrix.col(count + j), independent.size()});
    for (int i = 0; i < qr.rank(); ++i) {
      const int column = columns[independent[i]];
      const double value = matrix(i, count + j) * (unit(response) / unit(column));
      fit.values[independent[i]] = value;
      fit.intercept -= value * design_.mean(column);
    }
    solutions.push_back({std::move(fit), qr.residual(count + j) * total, total});
  }
  return solutions;
}

LinearFit constant_fit(const Design& design) {
  const double mean = design.mean(design.columns());
  return {.intercept = design.is_binomial() ? log_odds_of(mean) : mean};
}

Subset terms_in(std::span<const Proposal> models) {
  std::set<int> terms;
  for (const Proposal& model : models) terms.insert(model.terms.begin(), model.terms.end());
  return {terms.begin(), terms.end()};
}

Model make_model(const Design& design, const Subset& terms, const LinearFit& fit) {
  const std::vector<Variable>& variables = design.frame().variables;
  Model model{
      .response = variables[0], .intercept = fit.intercept, .classes = design.frame().classes};
  std::map<int, int> places;
  const auto place_of = [&](int variable) {
    const auto [place, is_new] = places.try_emplace(variable, places.size());
    if (is_new) model.variables.push_back(variables[variable]);
    return place->second;
  };
  std::size_t next = 0;
  for (const int t : terms) {
    const Term& term = design.terms()[t];
    model.terms.push_back(
        {term.name, place_of(term.first), term.is_product() ? place_of(term.second) : -1});
    std::vector<double>& coefficients = model.coefficients.emplace_back(design.width(t));
    for (; next < fit.columns.size() && design.term_at(fit.columns[next]) <= t; ++next) {
      const int part = fit.columns[next] - design.first_column(t);
      if (part >= 0) coefficients[part] = fit.values[next];
    }
  }
  return model;
}

Model make_joint_model(const Design& design, const Subset& terms,
                       std::span<const Refit::Solution> solutions) {
  Model model = make_model(design, terms, solutions[0].fit);
  for (int j = 1; j < design.responses(); ++j) {
    const LinearFit& fit = solutions[j].fit;
    model.further.push_back({design.response_at(j), fit.intercept, fit.values});
  }
  return model;
}

std::vector<Coefficient> name_coefficients(const Model& model) {
  const Frame frame{{}, model.variables, {}};
  std::vector<Coefficient> coefficients{{"(Intercept)", model.intercept}};
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    for (int j = 0; j < std::ssize(model.coefficients[t]); ++j) {
      coefficients.push_back({frame.column_name(model.terms[t], j), model.coefficients[t][j]});
    }
  }
  std::vector<std::string*> names;
  names.reserve(coefficients.size());
  for (Coefficient& coefficient : coefficients) names.push_back(&coefficient.name);
  make_distinct(names);
  return coefficients;
}

}  // namespace varsieve
