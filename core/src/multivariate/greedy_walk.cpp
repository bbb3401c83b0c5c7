#include "multivariate/greedy_walk.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "multivariate/prospects.hpp"

namespace varsieve {
namespace {

/// With thousands of rows the limit on size is far away, so a walk ends this far past its best.
constexpr int steps_in_vain = 40;

/// Whether a forward step may add `term`. A kept product that lacks a parent gets one first.
bool may_add(int term, const Subset& terms, const Constraints& constraints) {
  if (constraints.heredity == Heredity::none) return true;
  const auto has = [&](int other) { return holds(terms, other); };
  for (const int product : terms) {
    const std::vector<int>& parents = constraints.parents[product];
    if (!constraints.supports(product, has)) return std::ranges::count(parents, term) > 0;
  }
  return constraints.supports(term, has);
}

/// The better of the two most promising additions. Those that cannot be judged give way to others.
std::optional<std::pair<int, Judged>> best_addition(Examiner& examiner, const Projection& model,
                                                    const Verdict& verdict,
                                                    std::vector<Prospect> prospects) {
  while (!prospects.empty() && !examiner.job.should_stop()) {
    const Subset tried = most_promising(prospects, 1);
    const auto extended = [&](std::size_t i) {
      Projection larger = model;
      larger.add(tried[i]);
      return larger;
    };
    std::vector<Judged> models = examiner.examine(tried.size(), extended, verdict);
    const auto best =
        std::ranges::min_element(models, {}, [](const Judged& one) { return one.verdict.guide; });
    if (best->verdict.guide < infinity)
      return std::pair(tried[best - models.begin()], std::move(*best));
    std::erase_if(prospects, [&](const Prospect& one) { return holds(tried, one.term); });
  }
  return {};
}

/// The term to drop, if any may go.
std::optional<int> weakest_term(Examiner& examiner, const Subset& terms) {
  const JointCriterion& criterion = examiner.criterion;
  const Projection model(examiner.data, terms);
  // With a penalty the plain measure decides, so that no step has to wait for a graphical lasso.
  const std::vector<SparseColumn> metric = criterion.is_penalized()
                                               ? std::vector<SparseColumn>()
                                               : criterion.metric(model, {}, examiner.job);
  std::vector<Prospect> prospects =
      contributions(examiner.data, model, metric, criterion.rule().charge);
  std::erase_if(prospects, [&](const Prospect& one) {
    return holds(examiner.constraints.kept, one.term) ||
           !examiner.constraints.is_hereditary(toggled(terms, one.term));
  });
  if (prospects.empty()) return {};
  const auto measure = metric.empty() ? &Prospect::plain : &Prospect::weighted;
  return std::ranges::min(prospects, {}, measure).term;
}

}  // namespace

std::vector<Judged> walk_forward(Examiner& examiner) {
  const Constraints& constraints = examiner.constraints;
  const JointCriterion& criterion = examiner.criterion;
  const Basis& basis = examiner.data.basis;
  Projection model(examiner.data, constraints.kept);
  Remainders remainders(examiner.data, criterion.rule().charge);
  std::vector<Judged> walk = examiner.examine(1, [&](std::size_t) { return model; }, {});
  const auto goes_on = [&] {
    const auto size = std::ssize(model.terms());
    const auto record =
        std::max<std::ptrdiff_t>(std::ssize(examiner.best().terms), constraints.min_size);
    return size < constraints.max_size && walk.back().verdict.score < infinity &&
           (size < record + steps_in_vain || examiner.options.all_sizes);
  };
  const auto eligible = [&](int term) {
    return model.rank() + basis.width(term) <= criterion.rule().max_rank &&
           may_add(term, model.terms(), constraints);
  };
  while (goes_on()) {
    Verdict& verdict = walk.back().verdict;
    const std::vector<SparseColumn> metric = criterion.metric(model, verdict, examiner.job);
    auto step = best_addition(examiner, model, verdict,
                              remainders.prospects(model, metric, eligible, examiner.job));
    if (!step) break;
    verdict.fit.reset();
    model.add(step->first);
    walk.push_back(std::move(step->second));
    examiner.job.report([&] {
      const auto size = model.terms().size();
      return Progress{0.5 * static_cast<double>(size) / constraints.max_size,
                      concat("forward to ", count_of(size, "term"))};
    });
  }
  return walk;
}

std::vector<Judged> walk_backward(Examiner& examiner, const Judged& start) {
  const Constraints& constraints = examiner.constraints;
  constexpr std::size_t steps_at_once = 8;
  std::vector<Judged> walk{{start.terms, {}}};
  std::vector<Subset> pending{start.terms};
  Verdict nearby = start.verdict;
  for (bool goes_on = true; goes_on;) {
    const Subset terms = walk.back().terms;
    const bool may_shrink = std::ssize(terms) > constraints.min_size && !examiner.job.should_stop();
    const std::optional<int> weakest = may_shrink ? weakest_term(examiner, terms) : std::nullopt;
    goes_on = weakest.has_value();
    if (goes_on) walk.push_back({pending.emplace_back(toggled(terms, *weakest)), {}});
    if (goes_on && pending.size() < steps_at_once) continue;
    std::erase_if(pending, [&](const Subset& model) { return !constraints.allows(model); });
    nearby = examiner.learn(std::exchange(pending, {}), nearby);
    examiner.job.report([&] {
      const auto share =
          static_cast<double>(terms.size()) / static_cast<double>(start.terms.size());
      return Progress{1 - share / 2, concat("backward to ", count_of(terms.size(), "term"))};
    });
  }
  for (auto& [terms, verdict] : walk) {
    if (const Verdict* known = examiner.known(terms)) verdict = *known;
  }
  return walk;
}

}  // namespace varsieve
