#include "multivariate/joint_settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "model/criterion.hpp"
#include "model/size_check.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// With k columns, a useless one lowers the misfit by about n / (n - k) times a chi-squared value.
/// HGIC's charge has this factor in hand for that, and for correlations that it leaves unmodelled.
constexpr double charge_margin = 1.5;

int usual_limit(int observations) {
  return static_cast<int>(observations / std::log(observations));
}

/// On very few rows, chance gains have a heavier tail than that allows for.
double margin_for(double observations) {
  constexpr double enough_rows = 20;
  return charge_margin * std::sqrt(std::max(enough_rows / observations, 1.0));
}

int roomy_rank(int observations) {
  const auto covered = static_cast<int>(observations * (1 - 1 / charge_margin));
  return std::max(usual_limit(observations), covered);
}

/// Chance correlations above the penalty lower the misfit, the more so the larger the model. Once
/// there are many more responses than rows, that pays for useless terms unless the penalty rises.
/// The point and the rate of the rise come from simulation.
double default_penalty(double n, double q) {
  const double excess = std::max(q / (1.5 * n), 1.0);
  return std::sqrt((std::log(q) + 4 * std::log(excess)) / n);
}

JointRule rule_for(const JointData& data, const Options& options) {
  const double n = data.observations();
  const double q = data.responses.cols();
  const int p = data.columns_offered;
  const std::string& name = options.criterion;
  if (name == "aic" || name == "cp") return {name, 0, 2 * q};
  if (name == "bic") return {name, 0, q * std::log(n)};
  if (name == "gic") return {name, 0, q * options.penalty.value_or(default_gic_charge(n, p))};
  // The largest of p chi-squared values with q degrees of freedom seldom passes this.
  const double level = std::log(std::max<double>(p, std::sqrt(n)));
  const double largest_by_chance = q + 2 * std::sqrt(q * level) + 2 * level;
  return {name, options.hgic_penalty.value_or(default_penalty(n, q)),
          options.hgic_charge.value_or(margin_for(n) * largest_by_chance)};
}

class JointPlanner {
 public:
  JointPlanner(const JointData& data, Constraints& constraints, const Options& options, Job& job)
      : data_(data),
        constraints_(constraints),
        options_(options),
        job_(job),
        rule_(rule_for(data, options)),
        smallest_(data, constraints.kept) {}

  JointSettings plan() {
    const int n = data_.observations();
    const bool classical = rule_.penalty == 0;
    const int possible = classical ? n - data_.responses.cols() - 1 : n - 3;
    if (classical && possible < std::min(smallest_.rank() + 1, data_.basis.columns()))
      refuse_many(smallest_.rank() + 1);
    std::optional<Projection> full;
    if (rule_.name == "cp") {
      // Twins and dependent columns aside, more columns than rows leave nothing to estimate from.
      if (data_.basis.columns() < 2 * n) full.emplace(data_, sequence(data_.basis.terms()));
      if (!full || full->rank() > possible)
        refuse_many(full ? full->rank() : data_.basis.columns());
    }
    if (smallest_.rank() > possible) {
      throw InputError(concat("The kept terms have ", count_of(smallest_.rank(), "column"),
                              ", but ", n, " rows allow at most ", possible, ". Keep fewer."));
    }
    check_responses(full ? *full : smallest_, classical);
    const bool limited = set_limits(possible, classical);
    return {JointCriterion(data_, rule_, full ? &*full : nullptr), limited};
  }

 private:
  std::string alternative() const {
    return is_hgic(rule_.name) ? concat("a positive ", job_.option("hgic_penalty"))
                               : job_.option("criterion", "hgic2");
  }

  [[noreturn]] void refuse_many(int columns) const {
    const int responses = data_.responses.cols();
    throw InputError(concat(
        criterion_label(rule_.name), " needs the inverse of the residual covariance matrix. With ",
        count_of(responses, "response"), " and ", count_of(columns, "column"), " that takes ",
        responses + columns + 1, " rows, but there are ", data_.observations(), ". Use ",
        alternative(), ", which is made for many responses."));
  }

  void check_responses(const Projection& model, bool classical) const {
    if (const std::optional<int> exact = exhausted_response(model, false)) {
      throw InputError(concat("The response ", quote(data_.names[*exact]), " is fitted exactly by ",
                              rule_.name == "cp" ? "the predictors" : "the kept terms",
                              ", so it has no error variance. Leave it out."));
    }
    if (const auto dependent = classical ? exhausted_response(model, true) : std::nullopt) {
      throw InputError(concat("The response ", quote(data_.names[*dependent]),
                              " is a combination of earlier ones, so ", criterion_label(rule_.name),
                              " does not exist. Leave it out, or use ", alternative(), "."));
    }
  }

  /// Returns whether the limit is ours, and matters.
  bool set_limits(int possible, bool classical) {
    const int n = data_.observations();
    const int terms = data_.basis.terms();
    const int kept = static_cast<int>(constraints_.kept.size());
    const int most = std::min(terms, kept + possible - smallest_.rank());
    constraints_.min_size = options_.min_size;
    constraints_.max_size = std::min(options_.max_size.value_or(most), most);
    rule_.max_rank = possible;
    check_sizes(options_, kept, {terms, n, most}, job_);
    // A classical criterion that has room for every term needs no limit.
    const bool has_room = classical && data_.basis.columns() <= possible;
    if (options_.max_size || has_room) return false;
    const int limit = std::max(kept + usual_limit(n), options_.min_size);
    constraints_.max_size = std::min(limit, most);
    const int needed = smallest_.rank() + constraints_.max_size - kept;
    rule_.max_rank = std::min(possible, std::max(needed, roomy_rank(n)));
    return constraints_.max_size < terms || rule_.max_rank < data_.basis.columns();
  }

  const JointData& data_;
  Constraints& constraints_;
  const Options& options_;
  Job& job_;
  JointRule rule_;
  Projection smallest_;
};

}  // namespace

JointSettings choose_joint_settings(const JointData& data, Constraints& constraints,
                                    const Options& options, Job& job) {
  return JointPlanner(data, constraints, options, job).plan();
}

bool is_crowded(int rank, int observations) {
  return rank > roomy_rank(observations);
}

}  // namespace varsieve
