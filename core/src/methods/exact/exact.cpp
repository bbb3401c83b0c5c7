#include "methods/exact/exact.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/exact/explorer.hpp"
#include "methods/exact/warm_start.hpp"
#include "methods/stochastic/stochastic.hpp"
#include "numeric/distributions.hpp"

namespace varsieve {
namespace {

// Work is in units of about a nanosecond.
/// A region's quota grows with the search, so that short searches share what they find early, and
/// long ones spend little on setting regions up.
constexpr double least_quota = 2e6;
constexpr double most_quota = 4e7;
constexpr std::size_t regions_per_round = 64;
/// A search that has gone on this long is worth some tabu search for better models to prune
/// against, and more as it goes on. Where no proof is in reach, that is all it does.
constexpr double work_before_tabu = 2e7;
constexpr double work_before_costly_tabu = 2e9;
constexpr double budget_without_proof = 1e8;

/// One price per term suits only sizes that lie near each other, so when every size is wanted, each
/// band of them has a tree of its own.
constexpr int sizes_per_band = 12;

/// About how many models of this size heredity allows, if products spread evenly over the pairs of
/// their parents.
double count_models(const Constraints& constraints, int terms, int size) {
  if (constraints.heredity == Heredity::none) return std::exp(log_choose(terms, size));
  const auto mains =
      static_cast<int>(std::ranges::count_if(constraints.parents, std::ranges::empty));
  const auto share_of_pairs = [&](double some) {
    return some * (some - 1) / std::max(mains * (mains - 1.0), 1.0);
  };
  double models = 0;
  for (int held = 0; held <= std::min(mains, size); ++held) {
    const double share = constraints.heredity == Heredity::strong
                             ? share_of_pairs(held)
                             : 1 - share_of_pairs(mains - held);
    const int products = static_cast<int>(std::lround(share * (terms - mains)));
    if (size - held <= products)
      models += std::exp(log_choose(mains, held) + log_choose(products, size - held));
  }
  return models;
}

/// Searches in rounds. A round explores several regions at once, each against the leaderboard as
/// it stood, and then merges their findings in order. Nothing in that depends on timing or threads.
class ExactSearch {
 public:
  ExactSearch(const Search& search, double budget, Job& job)
      : search_(search),
        budget_(budget),
        job_(job),
        board_(search.empty_board()),
        next_tabu_(search.problem.has_costly_fits() ? work_before_costly_tabu : work_before_tabu) {}

  SearchResult run() {
    WarmStart(search_, board_, job_).run();
    open_roots();
    const bool worth_trying = least_work() < budget_ || std::isinf(budget_);
    const double instead = std::min(budget_without_proof, budget_);
    if (!worth_trying) improve_by_tabu(search_, board_, instead, job_);
    while (worth_trying && !open_.empty() && work_ < budget_ && !job_.should_stop()) {
      run_round();
      if (work_ < next_tabu_ || open_.empty()) continue;
      improve_by_tabu(search_, board_, std::min(work_ / 4, budget_without_proof), job_);
      next_tabu_ = work_ < budget_without_proof ? 10 * work_ : infinity;
    }
    SearchResult result{board_.top(), board_.by_size(), Stop::finished, bound(), open_.empty()};
    result.log.work = worth_trying ? work_ : instead;
    if (!result.proved) result.stop = job_.should_stop() ? job_.stop_reason() : Stop::work_limit;
    return result;
  }

 private:
  void open_roots() {
    Region root = whole_tree(search_);
    const int least = root.sizes.least;
    const int sizes = root.sizes.most - least + 1;
    const int bands = board_.keeps_all_sizes() ? (sizes + sizes_per_band - 1) / sizes_per_band : 1;
    for (int band = bands - 1; band >= 0; --band) {
      root.sizes = {least + sizes * band / bands, least + sizes * (band + 1) / bands - 1};
      root.share = 1.0 / bands;
      open_.push_back(root);
    }
  }

  /// A rough lower limit on the work of a proof. Setting up a bound takes cubic time; and with far
  /// more columns than rows there is none, so that every model has to be tried.
  double least_work() const {
    const int terms = search_.problem.terms();
    const double columns = search_.problem.columns();
    const double models =
        count_models(search_.constraints, terms, std::min(search_.constraints.max_size, terms / 2));
    return columns > 2.0 * search_.problem.rows() ? models : std::min(models, std::pow(columns, 3));
  }

  /// The outcomes of the last `count` open regions, from the last back.
  std::vector<Exploration> explore_last(std::size_t count, Quota quota) {
    const auto region = [&](int i) -> const Region& { return open_.rbegin()[i]; };
    // A low bound foretells a long search, and threads end together if those start first.
    std::vector<int> order = sequence(static_cast<int>(count));
    std::ranges::stable_sort(order, {}, [&](int i) { return region(i).bound; });
    std::vector<Exploration> outcomes(count);
    parallel_for(
        count, job_.threads(),
        [&](std::size_t task) {
          const int i = order[task];
          Job part = job_.part();  // A region that is alone may use every thread.
          outcomes[i] = explore(search_, board_, region(i), quota, count > 1 ? part : job_);
        },
        [&] {
          job_.should_stop();
          job_.report([&] { return progress(); });
        });
    return outcomes;
  }

  void run_round() {
    double quota = std::clamp(work_ / (2 * regions_per_round), least_quota, most_quota);
    const double affordable = (budget_ - work_) / std::max(quota, costliest_);
    const auto count = static_cast<std::size_t>(std::clamp<double>(
        affordable, 1, static_cast<double>(std::min(regions_per_round, open_.size()))));
    const Quota share{quota, (budget_ - work_) / static_cast<double>(count)};
    std::vector<Exploration> outcomes = explore_last(count, share);
    open_.resize(open_.size() - count);
    costliest_ = 0;
    for (const Exploration& outcome : outcomes) {
      for (const Candidate& model : outcome.found) board_.offer(model);
      work_ += outcome.work;
      costliest_ = std::max(costliest_, outcome.work);
    }
    // The regions form a stack, which keeps their number down to the depth of the tree.
    for (; !outcomes.empty(); outcomes.pop_back()) {
      std::vector<Region>& open = outcomes.back().open;
      std::move(open.rbegin(), open.rend(), std::back_inserter(open_));
    }
  }

  double best_score() const {
    const auto& top = board_.top();
    return top.empty() ? infinity : search_.criterion.score(top[0].fit, top[0].size());
  }

  double bound() const {
    double least = best_score();
    for (const Region& region : open_) least = std::min(least, region.bound);
    return least;
  }

  Progress progress() const {
    double left = 0;
    for (const Region& region : open_) left += region.share;
    const double best = search_.criterion.value(best_score());
    return {std::clamp(std::max(1 - left, work_ / budget_), 0.0, 1.0),
            concat("best so far ", significant(best, 6))};
  }

  const Search& search_;
  double budget_;
  Job& job_;
  Leaderboard board_;

  std::vector<Region> open_;
  double work_ = 0;
  /// The most work that a region took in the last round.
  double costliest_ = 0;
  double next_tabu_;
};

}  // namespace

SearchResult search_exactly(const Search& search, Job& job) {
  return ExactSearch(search, infinity, job).run();
}

SearchResult search_within_budget(const Search& search, Job& job) {
  return ExactSearch(search, 1e9 * search.options.proof_work, job).run();
}

}  // namespace varsieve
