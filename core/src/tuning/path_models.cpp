#include "tuning/path_models.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "tuning/path_request.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

PathModels::PathModels(const Design& design, WorkingSet& set, const PathRequest& request,
                       const Path& path, int points)
    : design_(design),
      set_(set),
      request_(request),
      path_(path),
      points_(points),
      penalized_(request.options.coefficients == "penalized"),
      thresholds_(request.options.gammas) {
  double unit = request.options.gamma_unit == "absolute" ? 1 : path.largest;
  if (request.options.gamma_unit == "largest") {
    const PathPoint& last = path.points.back();
    unit = 0;
    for (std::size_t i = 0; i < last.columns.size(); ++i) {
      unit = std::max(unit, std::abs(last.values[i]) / request.units[last.columns[i]]);
    }
  }
  for (double& threshold : thresholds_) threshold *= unit;
  if (thresholds_.empty()) thresholds_ = {0};
  if (design.is_binomial() && !penalized_) logistic_.emplace(design);
  for (const PathPoint& point : path.points) {
    std::vector<double>& sizes = sizes_.emplace_back(point.columns.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const int block = set.blocks().of(point.columns[i]);
      sizes[i] =
          request.weights[block] == 0 ? infinity : std::abs(point.values[i]) / request.units[block];
    }
  }
}

double PathModels::exact_rss() const {
  if (logistic_) return logistic_->outcomes().exact_loss();
  return 1e-12 * set_.predictors().standardization().rss(set_.predictors().null_loss());
}

std::size_t PathModels::place_of(int setting) const {
  return std::min<std::size_t>(setting % points_, path_.points.size() - 1);
}

void PathModels::list_columns(int setting, std::vector<int>& columns) const {
  const std::vector<int>& all = point_of(setting).columns;
  const std::vector<double>& sizes = sizes_[place_of(setting)];
  // Designed data put coefficients exactly on a threshold, where rounding must not decide.
  const double threshold = thresholds_[setting / points_] * (1 + 1e-8);
  columns.clear();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (sizes[i] > threshold) columns.push_back(all[i]);
  }
}

Subset PathModels::terms_at(int setting) const {
  std::vector<int> columns;
  list_columns(setting, columns);
  return terms_of(design_, columns);
}

Proposal PathModels::proposal(int setting) {
  const PathPoint& point = point_of(setting);
  Proposal proposal{{terms_at(setting)}};
  const Standardization& scales = set_.predictors().standardization();
  if (penalized_) {
    const auto zeros = std::count(point.values.begin(), point.values.end(), 0.0);
    proposal.fit = {scales.rss(point.loss), static_cast<int>(std::ssize(point.values) - zeros) + 1};
  } else {
    const Solution& solution = refit(proposal.terms);
    proposal.fit = {solution.redundant ? infinity : solution.loss, solution.rank + 1};
  }
  proposal.fit.loss = std::max(proposal.fit.loss, exact_rss());
  if (request_.options.method == "dantzig") {
    proposal.tuning = {.delta = point.level * design_.observations(),
                       .gamma = thresholds_[setting / points_]};
  } else {
    proposal.tuning.lambda = point.level;
  }
  return proposal;
}

std::vector<Proposal> PathModels::proposals() {
  std::vector<Proposal> all(count());
  for (int setting = 0; setting < count(); ++setting) all[setting] = proposal(setting);
  return all;
}

std::vector<Proposal> PathModels::distinct_proposals() {
  if (penalized_) return proposals();
  std::vector<Proposal> distinct;
  std::set<std::vector<int>> seen;
  std::vector<int> columns;
  std::vector<int> previous;
  for (int setting = 0; setting < count(); ++setting) {
    std::swap(previous, columns);
    list_columns(setting, columns);
    if (setting > 0 && columns == previous) continue;
    if (seen.insert(columns).second) distinct.push_back(proposal(setting));
  }
  return distinct;
}

/// Smallest first. After a run of misses, the fit of all terms still in question gives a floor,
/// which rules out the largest models; and without those the next floor is higher.
std::vector<Proposal> PathModels::distinct_proposals(Leaderboard board, int max_size, Job& job) {
  if (!logistic_) return distinct_proposals();
  std::set<std::pair<int, Subset>> pending;
  for (int setting = 0; setting < count(); ++setting) {
    const Subset terms = terms_at(setting);
    pending.emplace(static_cast<int>(design_.columns_of(terms).size()) + 1, terms);
  }
  constexpr int patience = 3;
  double floor = 0;
  std::size_t floored_terms = 0;
  for (int misses = 0;;) {
    std::set<int> open;
    std::erase_if(pending, [&](const auto& model) {
      const int size = static_cast<int>(model.second.size());
      const bool spared = size > max_size || board.limit(size, model.first) < floor ||
                          (!board.top().empty() && job.should_stop());
      if (spared) refits_[model.second] = {.redundant = true};
      if (!spared) open.insert(model.second.begin(), model.second.end());
      return spared;
    });
    if (pending.empty()) return distinct_proposals();
    if (misses >= patience && open.size() != floored_terms &&
        2 * std::ssize(open) < design_.rows()) {
      floor = logistic_->floor({open.begin(), open.end()});
      floored_terms = open.size();
      misses = 0;
      continue;
    }
    const Subset terms = std::move(pending.extract(pending.begin()).value().second);
    const Solution& solution = refit(terms);
    const bool counts = !solution.redundant && std::ssize(terms) >= request_.options.min_size;
    misses = counts && board.offer({terms, {solution.loss, solution.rank + 1}}) ? 0 : misses + 1;
  }
}

LinearFit PathModels::fit(int setting) {
  const Standardization& scales = set_.predictors().standardization();
  if (penalized_) return point_of(setting).restored(scales);
  if (logistic_) return logistic_->fit(terms_at(setting));
  const Solution& solution = refit(terms_at(setting));
  return scales.restore(solution.columns, solution.values);
}

/// Neighbouring settings differ in few columns, so one factor is updated from each to the next.
void PathModels::move_factor_to(const std::vector<int>& columns) {
  std::vector<int> blocks;
  for (const int column : columns) {
    if (blocks.empty() || blocks.back() != set_.blocks().of(column))
      blocks.push_back(set_.blocks().of(column));
  }
  if (!set_.hold(blocks))
    throw InputError(concat("A refit would need over ", limits::path_columns, " columns at once."));
  Subset present;
  for (int i = factor_.size() - 1; i >= 0; --i) {
    const int column = set_.columns()[factor_.members()[i]];
    if (holds(columns, column)) {
      present.push_back(column);
    } else {
      factor_.remove(i);
    }
  }
  std::sort(present.begin(), present.end());
  std::vector<int> joining;
  for (const int column : columns) {
    if (!holds(present, column)) joining.push_back(set_.position(column));
  }
  factor_.add_each(joining, set_.gram());
}

const PathModels::Solution& PathModels::refit(const Subset& terms) {
  const auto [entry, is_new] = refits_.try_emplace(terms);
  Solution& solution = entry->second;
  if (!is_new) return solution;
  if (logistic_) {
    const Fit fit = logistic_->quality(terms);
    return solution = {
               .loss = fit.loss, .rank = fit.df - 1, .redundant = fit.df <= std::ssize(terms)};
  }
  solution.columns = design_.columns_of(terms);
  move_factor_to(solution.columns);
  std::vector<double> values;
  for (const int j : factor_.members()) values.push_back(set_.cross()[j]);
  factor_.solve(values);
  solution.rank = factor_.size();
  solution.loss = set_.predictors().null_loss();
  solution.values.resize(solution.columns.size());
  Subset fitted;
  for (int i = 0; i < factor_.size(); ++i) {
    const int j = factor_.members()[i];
    const auto place =
        std::lower_bound(solution.columns.begin(), solution.columns.end(), set_.columns()[j]);
    solution.values[place - solution.columns.begin()] = values[i];
    solution.loss -= values[i] * set_.cross()[j];
    fitted.push_back(*place);
  }
  solution.loss = set_.predictors().standardization().rss(solution.loss);
  std::sort(fitted.begin(), fitted.end());
  solution.redundant = terms_of(design_, fitted).size() < terms.size();
  return solution;
}

}  // namespace varsieve
