#pragma once

#include <algorithm>

#include "multivariate/plain_algebra.hpp"
#include "varsieve/graphical_lasso.hpp"

/// Simulated problems with several responses, and their answers by brute force.
namespace varsieve::testing {

struct Sizes {
  int rows;
  int predictors;
  int responses;
  /// Of x2 and x4 on each response, with a random sign.
  double effect = 0.6;
  /// Of a factor named soil, which comes last and has an effect too.
  int levels = 0;
};

struct JointTrial {
  Dataset data;
  Options options;
};

inline JointTrial make_trial(const Sizes& sizes, unsigned seed) {
  Simulation simulation(sizes.rows, seed);
  simulation.add_correlated(sizes.predictors, 0.5);
  std::vector<Vector> causes{simulation["x2"], simulation["x4"]};
  if (sizes.levels > 0) causes.push_back(simulation.add_factor("soil", sizes.levels));
  Options options;
  for (Vector& response : chained_noise(simulation, sizes.responses, 0.6)) {
    for (const Vector& cause : causes)
      response = plus(response, cause, sizes.effect * (2 * simulation.integer(0, 1) - 1));
    options.y.push_back("y" + std::to_string(options.y.size() + 1));
    simulation.add(options.y.back(),
                   plus(Vector(sizes.rows, 3), response, simulation.integer(1, 9)));
  }
  Dataset data = simulation.finish(0, 1);
  data.columns.pop_back();
  return {data, options};
}

/// Every criterion from its definition, for every subset of a small problem.
class JointTruth {
 public:
  JointTruth(const Dataset& data, const Options& options)
      : options_(options), n_(static_cast<double>(data.rows())), q_(options.y.size()) {
    std::vector<Vector> columns;
    for (const Column& column : data.columns) {
      const bool is_response = std::ranges::count(options.y, column.name) > 0;
      if (!is_response) terms_.push_back(column.name);
      for (std::size_t level = 1; level < std::max<std::size_t>(column.levels.size(), 2); ++level) {
        Vector& cells = columns.emplace_back(cells_of(column));
        for (double& cell : cells) cell = column.levels.empty() ? cell : cell == level;
        if (!is_response) owners_.push_back(terms_.size() - 1);
      }
    }
    covariance_ = covariance_of(columns);
  }

  /// Of the models that the sizes and the kept terms allow, best first.
  std::vector<RankedModel> ranking(int max_size) const {
    std::vector<RankedModel> models;
    for (unsigned mask = 0; mask < 1U << terms_.size(); ++mask) {
      Names names;
      for (std::size_t t = 0; t < terms_.size(); ++t) {
        if ((mask >> t & 1U) != 0) names.push_back(terms_[t]);
      }
      if (std::ssize(names) >= options_.min_size && std::ssize(names) <= max_size &&
          std::ranges::includes(names, options_.keep))
        models.push_back(judge(mask, names));
    }
    std::ranges::sort(models, {}, &RankedModel::criterion);
    return models;
  }

 private:
  /// The residuals' covariance, and the model's columns.
  std::pair<Grid, double> residuals(unsigned mask) const {
    Grid swept = covariance_;
    double columns = 0;
    for (std::size_t j = 0; j < owners_.size(); ++j) {
      if ((mask >> owners_[j] & 1U) == 0) continue;
      sweep(swept, j);
      ++columns;
    }
    Grid left;
    for (std::size_t j = owners_.size(); j < swept.size(); ++j)
      left.emplace_back(swept[j].begin() + std::ssize(owners_), swept[j].end());
    return {left, columns};
  }

  RankedModel judge(unsigned mask, const Names& names) const {
    auto [left, k] = residuals(mask);
    const auto q = static_cast<double>(q_);
    RankedModel model{names};
    for (std::size_t j = 0; j < q_; ++j) model.rss += n_ * static_cast<double>(left[j][j]);
    const std::string& name = options_.criterion;
    if (name == "cp") {
      auto [full, p] = residuals(~0U);
      invert(full);
      model.criterion = 2 * q * k;
      for (std::size_t j = 0; j < q_; ++j) {
        for (std::size_t i = 0; i < q_; ++i)
          model.criterion += (n_ - p - 1) * static_cast<double>(full[j][i] * left[j][i]);
      }
    } else if (name.starts_with("hgic")) {
      model.criterion = penalized(left, k);
    } else {
      const double charge = name == "aic" ? 2 : options_.penalty.value_or(std::log(n_));
      model.criterion = n_ * (invert(left) + q) + charge * q * k;
    }
    return model;
  }

  double penalized(const Grid& left, double k) const {
    const auto q = static_cast<double>(q_);
    Grid correlation = left;
    double log_variances = 0;
    for (std::size_t j = 0; j < q_; ++j) {
      log_variances += static_cast<double>(std::log(left[j][j]));
      for (std::size_t i = 0; i < q_; ++i) correlation[j][i] /= std::sqrt(left[i][i] * left[j][j]);
    }
    const double penalty = options_.hgic_penalty.value_or(std::sqrt(std::log(q) / n_));
    const GraphEstimate fit =
        graphical_lasso(as_table(correlation), {.penalty = {penalty}, .tolerance = 1e-11})
            .estimates[0];
    const double level = std::log(std::max(static_cast<double>(owners_.size()), std::sqrt(n_)));
    const double charge =
        options_.hgic_charge.value_or(1.5 * (q + 2 * std::sqrt(q * level) + 2 * level));
    return n_ * (log_variances + (options_.criterion == "hgic1" ? fit.objective : fit.loss)) +
           charge * k;
  }

  Options options_;
  double n_;
  std::size_t q_;
  Names terms_;
  std::vector<std::size_t> owners_;
  Grid covariance_;
};

}  // namespace varsieve::testing
