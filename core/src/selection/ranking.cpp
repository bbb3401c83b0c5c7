#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "base/sequence.hpp"
#include "selection/choice.hpp"

namespace varsieve {
namespace {

/// Cross-validated errors tie if they differ by this share of themselves or, as those of exact fits
/// do, by the second share of the simplest model's.
constexpr double error_rounding = 1e-9;
constexpr double exact_error_share = 1e-20;

bool is_allowed(const Proposal& proposal, const Constraints& constraints) {
  return proposal.size() >= constraints.min_size && proposal.size() <= constraints.max_size &&
         std::isfinite(proposal.fit.loss) && std::isfinite(proposal.value.value_or(0));
}

/// The allowed proposals, the least value first.
std::vector<int> order_by_value(const std::vector<Proposal>& proposals, const Choice& choice) {
  std::vector<int> order = sequence(static_cast<int>(proposals.size()));
  std::erase_if(order, [&](int i) { return !is_allowed(proposals[i], choice.constraints); });
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return *proposals[a].value < *proposals[b].value; });
  if (choice.settings.inputs.empty_last) {
    std::stable_partition(order.begin(), order.end(),
                          [&](int i) { return proposals[i].size() > 0; });
  }
  return order;
}

std::optional<int> list_in_order(const std::vector<Proposal>& proposals,
                                 const std::vector<int>& order, const Options& options,
                                 Choice& choice) {
  std::set<Subset> listed;
  std::map<int, int> first_of_size;
  choice.top.clear();
  choice.by_size.clear();
  for (const int i : order) {
    if (std::ssize(listed) < options.top && listed.insert(proposals[i].terms).second)
      choice.top.push_back(proposals[i]);
    if (options.all_sizes) first_of_size.emplace(proposals[i].size(), i);
  }
  for (const auto& [size, i] : first_of_size) choice.by_size.push_back(proposals[i]);
  return order.empty() ? std::nullopt : std::optional(order[0]);
}

}  // namespace

std::optional<int> rank_by_criterion(const std::vector<Proposal>& proposals, const Options& options,
                                     Choice& choice) {
  const Criterion criterion = choice.settings.make_criterion();
  std::map<Subset, int> best_fit;
  for (int i = 0; i < std::ssize(proposals); ++i) {
    if (!is_allowed(proposals[i], choice.constraints)) continue;
    int& best = best_fit.try_emplace(proposals[i].terms, i).first->second;
    if (criterion.prefers(proposals[i], proposals[best])) best = i;
  }
  Leaderboard board(criterion, options.top, options.all_sizes, choice.constraints.max_size);
  for (const auto& [terms, i] : best_fit) board.offer(proposals[i]);
  std::vector<int> order;
  for (const Candidate& model : board.top()) order.push_back(best_fit[model.terms]);
  for (const auto& model : board.by_size()) {
    if (model) order.push_back(best_fit[model->terms]);
  }
  return list_in_order(proposals, order, options, choice);
}

std::optional<int> rank_by_value(const std::vector<Proposal>& proposals, const Options& options,
                                 Choice& choice) {
  return list_in_order(proposals, order_by_value(proposals, choice), options, choice);
}

std::optional<int> rank_by_cv(std::vector<Proposal> proposals, const CvCurve& curve,
                              const Options& options, Choice& choice) {
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    proposals[i].value = curve.errors[i];
    choice.cv.push_back(
        {proposals[i].size(), proposals[i].tuning, curve.errors[i], curve.standard_errors[i]});
  }
  std::vector<int> order = order_by_value(proposals, choice);
  if (!order.empty()) {
    const double least = curve.errors[order[0]];
    const double simplest_error = curve.errors[*std::min_element(order.begin(), order.end())];
    const double rounding = error_rounding * least + exact_error_share * simplest_error;
    const double edge =
        least + (options.cv_rule == "1se" ? curve.standard_errors[order[0]] : 0) + rounding;
    const auto end =
        std::find_if(order.begin(), order.end(), [&](int i) { return curve.errors[i] > edge; });
    // Along one path the simplest is the most penalised. Other settings have no such order.
    const auto complexity = [&](int i) {
      const bool is_last = choice.settings.inputs.empty_last && proposals[i].size() == 0;
      return std::tuple(is_last, proposals[i].tuning.lambda ? 0 : proposals[i].size(), i);
    };
    const auto simplest = std::min_element(
        order.begin(), end, [&](int a, int b) { return complexity(a) < complexity(b); });
    std::rotate(order.begin(), simplest, simplest + 1);
  }
  return list_in_order(proposals, order, options, choice);
}

}  // namespace varsieve
