#include "logistic/logistic_tree.hpp"

#include <cmath>

#include "logistic/additions.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// More columns than this take too long to fit at every node.
constexpr int most_envelope_columns = 400;
/// The cells of predictors that one path may hold (256 MiB).
constexpr double most_predictor_cells = 1 << 25;

}  // namespace

void LogisticTree::start(std::span<const int> fixed, std::span<const int> free) {
  nodes_.assign(
      1, {{fixed.begin(), fixed.end()}, {free.begin(), free.end()}, {}, problem_.exact_loss()});
  for (const int term : free) node().outlooks.push_back({term});
}

bool LogisticTree::can_descend() const {
  return static_cast<double>(nodes_.size() - 1) * problem_.outcomes().rows() <=
         most_predictor_cells;
}

void LogisticTree::descend(int term) {
  nodes_.push_back(node());
  fix(term);
}

void LogisticTree::remove_free(int term) {
  std::erase(node().free, term);
  std::erase_if(node().outlooks, [&](const Outlook& outlook) { return outlook.term == term; });
  work_ += 4.0 * static_cast<double>(node().free.size());
}

void LogisticTree::fix(int term) {
  remove_free(term);
  node().fixed.push_back(term);
  node().df = 0;
}

void LogisticTree::drop(int term) {
  remove_free(term);
  if (node().envelope) node().dropped = toggled(std::move(node().dropped), term);
}

void LogisticTree::prepare(int /*most_added*/) {
  if (node().df == 0) fit_fixed();
}

void LogisticTree::fit_fixed() {
  Node& here = node();
  if (base_terms_ != here.fixed) {
    problem_.solve(
        base_, base_terms_.emplace(here.fixed),
        here.predictor ? here.predictor->data() : problem_.outcomes().null().predictor());
  }
  const double* predictor = base_.fitted().predictor();
  here.predictor =
      std::make_shared<std::vector<double>>(predictor, predictor + problem_.outcomes().rows());
  here.df = base_.fit().df;
}

bool LogisticTree::scan(int added, ScanSink& sink) {
  if (added > 1) return false;
  if (base_terms_ != node().fixed) fit_fixed();
  if (added == 0) sink.consider({}, base_.fit());
  if (added == 1) scan_additions(sink);
  return true;
}

void LogisticTree::scan_additions(ScanSink& sink) {
  Node& here = node();
  const std::vector<Forecast> forecasts = forecast_additions(problem_, base_, here.free, 1, work_);
  std::vector<int> terms = here.fixed;
  terms.push_back(0);
  for (std::size_t i = 0; i < forecasts.size(); ++i) {
    const int term = terms.back() = here.free[i];
    if (!here.envelope || here.envelope->spread.cols() == 0)
      here.outlooks[i].priority = -forecasts[i].deviance;
    // The rank is sure only if the forecast saw that the term's columns are independent.
    const bool independent = forecasts[i].error < infinity && !base_.fitted().separates();
    Fit least{std::max(forecasts[i].least, here.floor),
              here.df + (independent ? problem_.width(term) : 1)};
    if (least.loss > sink.limit(1, least.df)) continue;
    if (std::isinf(forecasts[i].least)) {
      problem_.solve(trial_, terms, base_.fitted().predictor(), LogisticFit::Goal::bound);
      least = {trial_.least(), std::max(trial_.fit().df, least.df)};
    }
    sink.consider({&term, 1}, least);
  }
}

bool LogisticTree::tighten(const Demand& /*demand*/) {
  Node& here = node();
  if (here.envelope && here.dropped.empty()) return true;
  // With columns for half the rows, almost any outcomes are separated (Cover, 1965).
  const int most = std::min(most_envelope_columns, problem_.outcomes().rows() / 2);
  int columns = here.df;
  for (std::size_t i = 0; i < here.free.size() && columns <= most; ++i)
    columns += problem_.width(here.free[i]);
  if (columns > most) return false;
  fit_envelope();
  return true;
}

/// The predictor at which the last envelope's quadratic is least without the dropped terms.
std::vector<double> LogisticTree::predict_envelope() const {
  const Node& here = node();
  if (!here.envelope) return *here.predictor;
  const Envelope& last = *here.envelope;
  std::vector<double> coefficients = last.coefficients;
  Matrix spread = last.spread;
  const int size = spread.cols();
  for (int j = 1; j < std::ssize(coefficients); ++j) {
    if (!holds(here.dropped, last.terms[j - 1])) continue;
    const double variance = size > 0 ? dot(spread.col(j), spread.col(j), size) : 0;
    for (int i = 0; i < size && variance > 0; ++i) {
      if (i == j) continue;
      const double slope = dot(spread.col(i), spread.col(j), size) / variance;
      coefficients[i] -= slope * coefficients[j];
      add_scaled(spread.col(i), -slope, spread.col(j), size);
    }
    coefficients[j] = 0;
  }
  const int rows = problem_.outcomes().rows();
  std::vector<double> predictor(rows);
  add_scaled(predictor.data(), coefficients[0], problem_.outcomes().intercept(), rows);
  for (std::size_t j = 1; j < coefficients.size(); ++j)
    add_scaled(predictor.data(), coefficients[j], last.columns[j - 1], rows);
  return predictor;
}

void LogisticTree::fit_envelope() {
  Node& here = node();
  std::vector<int> terms = here.fixed;
  terms.insert(terms.end(), here.free.begin(), here.free.end());
  problem_.solve(trial_, terms, predict_envelope().data(), LogisticFit::Goal::bound);
  here.floor = std::max(here.floor, trial_.least());
  here.dropped.clear();

  auto envelope = std::make_shared<Envelope>();
  envelope->coefficients = trial_.coefficients();
  const int size = trial_.fit().df;
  if (!trial_.fitted().separates()) envelope->spread = inverse_transposed(trial_.factor(), size);
  const Matrix& spread = envelope->spread;
  for (int slot = 0, source = 0, j = 1; slot < std::ssize(terms); ++slot) {
    double wald = 0;
    for (int part = 0; part < problem_.width(terms[slot]); ++part, ++source) {
      if (j == size || trial_.sources()[j] != source) continue;
      envelope->terms.push_back(terms[slot]);
      envelope->columns.push_back(problem_.basis().of(terms[slot])[part]);
      if (spread.cols() > 0)
        wald += std::pow(trial_.coefficients()[j], 2) / dot(spread.col(j), spread.col(j), size);
      ++j;
    }
    // Dropping the term that matters most raises the floor most.
    const auto place = slot - std::ssize(here.fixed);
    if (place >= 0 && spread.cols() > 0) here.outlooks[place].priority = wald;
  }
  here.envelope = std::move(envelope);
  work_ += size * (20.0 * size + problem_.outcomes().rows() / 4.0);
}

}  // namespace varsieve
