#include "methods/exact/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/constants.hpp"
#include "methods/admission.hpp"

namespace varsieve {
namespace {

/// Setting a region up costs as much as many nodes, so each gets at least this multiple of it.
constexpr double least_work_per_setup = 16;
/// Work between looks at the clock.
constexpr double work_between_polls = 2e5;

class Explorer final : ScanSink {
 public:
  Explorer(const Search& search, Leaderboard board, const Region& region, Job& job)
      : search_(search),
        region_(region),
        job_(job),
        board_(std::move(board)),
        tree_(search.problem.make_tree(job)),
        marks_(search.constraints.heredity == Heredity::none ? 0 : region.free.size()) {}

  Exploration run(Quota quota) {
    std::vector<int> free;
    for (int term = 0; term < std::ssize(region_.free); ++term) {
      if (region_.free[term]) free.push_back(term);
    }
    tree_->start(region_.fixed, free);
    allowed_ = quota;
    visit(region_.sizes, region_.share);
    outcome_.work = work();
    return std::move(outcome_);
  }

 private:
  enum class Mark : char { out, free, fixed };

  int size() const { return static_cast<int>(tree_->fixed_terms().size()); }
  double work() const { return tree_->work() + own_work_; }

  /// Searches below the current node. Fixing a term recurses; dropping one loops.
  void visit(SizeRange sizes, double share) {
    for (;;) {
      if (!narrow(sizes)) return;
      if (is_spent()) return leave_open(-1, sizes, share);
      const Outlook branch = choose_branch();
      if (branch.rise_if_fixed > gap_) {
        tree_->drop(branch.term);
      } else if (branch.rise_if_dropped > gap_) {
        tree_->fix(branch.term);
      } else {
        // Without a bound, the models are simply counted; with one, the two sides are alike.
        const double fixed_share =
            share * (bounded_ ? 0.5 : (sizes.most - size()) / (tree_->free_terms().size() + 1.0));
        visit_child(branch.term, sizes, fixed_share);
        share -= fixed_share;
        tree_->drop(branch.term);
      }
    }
  }

  void visit_child(int term, SizeRange sizes, double share) {
    if (!tree_->can_descend()) return leave_open(term, sizes, share);
    tree_->descend(term);
    visit(sizes, share);
    tree_->ascend();
  }

  /// Settles the sizes that scans and bounds can, and returns whether any are left.
  bool narrow(SizeRange& sizes) {
    tree_->prepare(sizes.most - size());
    if (!marks_.empty() && drop_orphans()) tree_->prepare(sizes.most - size());
    sizes.least = std::max(sizes.least, size());
    sizes.most = std::min(sizes.most, size() + static_cast<int>(tree_->free_terms().size()));
    own_work_ += 100;
    if (!trim(sizes)) return false;
    const int before = sizes.least;
    while (!sizes.empty() && tree_->scan(sizes.least - size(), *this)) ++sizes.least;
    if (sizes.least > before && !trim(sizes)) return false;
    bounded_ = tree_->tighten(demand_);
    return !bounded_ || trim(sizes);
  }

  /// Removes from both ends the sizes at which the bound rules out every model, and sets `gap_`.
  bool trim(SizeRange& sizes) {
    if (sizes.empty()) return false;
    const int fixed = size();
    const double* limits = limits_for(tree_->df() - fixed);
    const double* targets = tree_->has_groups() ? level_tolls(limits, sizes) : limits;
    const LossBound bound = tree_->bound();
    const auto shortfall = [&](int size) { return targets[size] - bound.sloping(size - fixed); };
    const auto margin = [&](int size) {
      return std::min(limits[size] - bound.floor, shortfall(size));
    };
    const auto is_tied = [&](int size) {
      return margin(size) <= 2 * tie_tolerance * limits[size] && limits[size] < infinity;
    };
    const auto is_settled = [&](int size) {
      return margin(size) < 0 ||
             (is_tied(size) && !could_win_tie(size, limits[size] - margin(size)));
    };
    while (!sizes.empty() && is_settled(sizes.least)) ++sizes.least;
    while (!sizes.empty() && is_settled(sizes.most)) --sizes.most;
    if (sizes.empty()) return false;
    gap_ = 0;
    only_ties_ = true;
    for (int size = sizes.least; size <= sizes.most; ++size) {
      gap_ = std::max(gap_, shortfall(size));
      only_ties_ = only_ties_ && is_tied(size);
    }
    const double slope = (targets[sizes.least] - targets[sizes.most]) / (sizes.most - sizes.least);
    demand_ = {sizes.least - fixed, sizes.most - fixed, std::isfinite(slope) ? slope : 0};
    return true;
  }

  /// The loss to beat falls along a convex curve as terms bring extra coefficients, but the bound
  /// can only charge a constant toll. This finds a line above that curve, over the losses that
  /// models here can have. It sets the line's slope as the toll, and returns where it starts.
  const double* level_tolls(const double* limits, SizeRange sizes) {
    const double ceiling = tree_->ceiling();
    const double lowest = *std::min_element(limits + sizes.least, limits + sizes.most + 1);
    const double toll = set_toll(std::min(lowest, ceiling));
    targets_.assign(limits, limits + sizes.most + 1);
    for (int size = sizes.least; size <= sizes.most && toll > 0; ++size) {
      if (limits[size] <= ceiling) continue;
      targets_[size] = ceiling + toll * search_.criterion.worth(limits[size], ceiling);
    }
    return targets_.data();
  }

  /// Sets and returns the mean worth of a coefficient between the floor and a loss of `high`.
  double set_toll(double high) {
    const double floor = tree_->floor();
    high = std::max(high, floor * (1 + tie_tolerance));
    const double worth = search_.criterion.worth(high, floor);
    const double toll = worth > 0 ? (high - floor) / worth : 0;
    tree_->set_toll(toll);
    return toll;
  }

  /// Ties go to earlier terms, so it is enough to try the earliest model of this size.
  bool could_win_tie(int size, double loss) const {
    const int added = size - this->size();
    Subset earliest(tree_->free_terms().begin(), tree_->free_terms().end());
    std::sort(earliest.begin(), earliest.end());
    earliest.resize(added);
    return board_.would_enter({with_fixed(earliest), {loss, tree_->df() + added}});
  }

  /// Drops the products whose parents can no longer enter, and marks where every term stands.
  bool drop_orphans() {
    std::fill(marks_.begin(), marks_.end(), Mark::out);
    for (const int term : tree_->fixed_terms()) marks_[term] = Mark::fixed;
    for (const int term : tree_->free_terms()) marks_[term] = Mark::free;
    std::vector<int> orphans;
    for (const int term : tree_->free_terms()) {
      const auto may_enter = [&](int parent) { return marks_[parent] != Mark::out; };
      if (!search_.constraints.supports(term, may_enter)) orphans.push_back(term);
    }
    for (const int term : orphans) {
      tree_->drop(term);
      marks_[term] = Mark::out;
    }
    return !orphans.empty();
  }

  Outlook choose_branch() {
    const std::span<const Outlook> outlooks = tree_->outlook();
    // Among ties, the earliest term leads straight to the model that wins them.
    const auto is_less_urgent = [&](const Outlook& a, const Outlook& b) {
      return only_ties_ ? a.term > b.term : a.priority < b.priority;
    };
    const Outlook& best = *std::max_element(outlooks.begin(), outlooks.end(), is_less_urgent);
    const auto is_fixed = [&](int term) { return marks_[term] == Mark::fixed; };
    if (marks_.empty() || best.rise_if_fixed > gap_ ||
        search_.constraints.supports(best.term, is_fixed)) {
      return best;
    }
    // A product is fixed only after its parents, so that every node's fixed terms are a model.
    const Outlook* parent = nullptr;
    for (const Outlook& other : outlooks) {
      if (!holds(search_.constraints.parents[best.term], other.term)) continue;
      if (parent == nullptr || is_less_urgent(*parent, other)) parent = &other;
    }
    return parent != nullptr ? *parent : Outlook{.term = best.term, .rise_if_fixed = infinity};
  }

  bool is_spent() {
    // The first bound is part of setting up, or a costly one would leave the region as it was.
    if (!quota_)
      quota_ = std::min(std::max(allowed_.usual, least_work_per_setup * work()), allowed_.most);
    if (work() >= next_poll_) {
      next_poll_ = work() + work_between_polls;
      if (job_.should_stop()) quota_ = 0;
    }
    return work() > *quota_;
  }

  /// Leaves the current node for later, with `also_fixed` fixed too unless it is negative.
  void leave_open(int also_fixed, SizeRange sizes, double share) {
    Region rest{with_fixed({}), std::vector<bool>(region_.free.size()), sizes, infinity, share};
    for (const int term : tree_->free_terms()) rest.free[term] = term != also_fixed;
    if (also_fixed >= 0) rest.fixed.push_back(also_fixed);
    set_toll(tree_->floor());
    const LossBound bound = tree_->bound();
    for (int total = sizes.least; total <= sizes.most; ++total) {
      const int added = total - size();
      rest.bound = std::min(rest.bound,
                            search_.criterion.score({bound.at(added), tree_->df() + added}, total));
    }
    rest.bound = std::max(rest.bound, region_.bound);
    outcome_.open.push_back(std::move(rest));
  }

  /// For each size, the largest loss that could enter the board, for models whose rank exceeds
  /// their size by `extra`.
  const double* limits_for(int extra) {
    if (limits_version_ != board_.version()) limits_.clear();
    limits_version_ = board_.version();
    // Kept terms that depend on one another can make `extra` negative.
    const std::size_t index = extra + search_.constraints.kept.size();
    if (index >= limits_.size()) limits_.resize(index + 1);
    std::vector<double>& limits = limits_[index];
    if (limits.empty()) {
      limits.resize(region_.sizes.most + 1);
      for (int size = region_.sizes.least; size <= region_.sizes.most; ++size) {
        limits[size] = board_.limit(size, size + extra) * (1 + tie_tolerance);
      }
    }
    return limits.data();
  }

  Subset with_fixed(std::span<const int> added) const {
    Subset terms(tree_->fixed_terms().begin(), tree_->fixed_terms().end());
    terms.insert(terms.end(), added.begin(), added.end());
    std::sort(terms.begin(), terms.end());
    return terms;
  }

  double limit(int added, int df) override {
    return limits_for(df - size() - added)[size() + added];
  }

  /// Scans only rule models out. One that may enter is fitted afresh, so that what is listed owes
  /// nothing to updates, or to the path that led here.
  void consider(std::span<const int> added, Fit least) override {
    own_work_ += 200;
    least.loss = std::max(least.loss, search_.problem.exact_loss());
    Candidate model{with_fixed(added), least};
    if (!search_.constraints.allows(model.terms) || !board_.would_enter(model) ||
        board_.lists(model.terms)) {
      return;
    }
    model.fit = search_.problem.fit(model.terms);
    own_work_ += 50.0 * model.fit.df * model.fit.df;
    if (board_.would_enter(model) && is_minimal(search_, model) && board_.offer(model)) {
      outcome_.found.push_back(std::move(model));
    }
  }

  const Search& search_;
  const Region& region_;
  Job& job_;
  Leaderboard board_;
  std::unique_ptr<SubsetTree> tree_;
  Exploration outcome_;
  Quota allowed_{};
  std::optional<double> quota_;
  double own_work_ = 0;
  double next_poll_ = 0;

  std::vector<std::vector<double>> limits_;
  std::size_t limits_version_ = 0;

  // About the current node.
  /// Empty without heredity.
  std::vector<Mark> marks_;
  /// How far the sloping part of the bound has to rise to settle every size.
  double gap_ = 0;
  Demand demand_;
  std::vector<double> targets_;
  /// Whether no model below can do better than tie with a listed one.
  bool only_ties_ = false;
  bool bounded_ = false;
};

}  // namespace

Region whole_tree(const Search& search) {
  const Constraints& constraints = search.constraints;
  const int least = std::max(constraints.min_size, static_cast<int>(constraints.kept.size()));
  Region root{constraints.kept,
              std::vector<bool>(search.problem.terms(), true),
              {least, constraints.max_size},
              -infinity};
  for (const int term : constraints.kept) root.free[term] = false;
  return root;
}

Exploration explore(const Search& search, const Leaderboard& board, const Region& region,
                    Quota quota, Job& job) {
  if (job.should_stop()) return {.open = {region}};
  return Explorer(search, board, region, job).run(quota);
}

}  // namespace varsieve
