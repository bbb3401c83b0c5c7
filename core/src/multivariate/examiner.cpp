#include "multivariate/examiner.hpp"

#include <algorithm>
#include <utility>

namespace varsieve {
namespace {

/// A list keeps so many more models than it shows, since closer solves may reorder them, and judges
/// again those within this of its last.
constexpr int spare_places = 4;
constexpr double search_error = 0.1;
/// Starting threads costs about a tenth of this work.
constexpr double least_shared_work = 3e5;
/// Each fit holds a square matrix, so only so many are held at once.
constexpr std::size_t fits_at_once = 4;

/// Ties, to within rounding, go to fewer terms and then to earlier ones.
bool ranks_before(const Judged& a, const Judged& b) {
  if (is_below(a.verdict.score, b.verdict.score)) return true;
  return !is_below(b.verdict.score, a.verdict.score) && Scored{0, a.terms} < Scored{0, b.terms};
}

Verdict without_fit(Verdict verdict) {
  verdict.fit.reset();
  return verdict;
}

}  // namespace

Examiner::Examiner(const JointData& data, const JointCriterion& criterion,
                   const Constraints& constraints, const Options& options, Job& job)
    : data(data),
      criterion(criterion),
      constraints(constraints),
      options(options),
      job(job),
      top_(options.top + (criterion.is_penalized() ? spare_places : 1)),
      by_size_(options.all_sizes ? constraints.max_size + 1 : 0, Hall(2)) {}

std::vector<Judged> Examiner::judge(std::size_t count,
                                    const std::function<Projection(std::size_t)>& model,
                                    const Verdict& start, double tolerance) {
  std::vector<Judged> models(count);
  const bool shared = static_cast<double>(count) * work_per_model() > least_shared_work;
  const bool keeps_fits = tolerance != proof_tolerance;
  const auto judge_one = [&](std::size_t i) {
    Job part = job.part();
    if (part.should_stop()) return;
    const Projection projection = model(i);
    models[i].terms = projection.terms();
    if (!projection.needs_each_term(constraints.kept)) return;
    Verdict& verdict = models[i].verdict;
    verdict = criterion.judge(projection, start.fit.get(), tolerance, count == 1 ? job : part);
    if (!keeps_fits && verdict.score > best_.verdict.score + search_error) verdict.fit.reset();
  };
  parallel_for(count, shared ? job.threads() : 1, judge_one);
  for (const auto& [terms, verdict] : models) {
    work_ += verdict.work;
    judged_ += verdict.work > 0 ? 1 : 0;
    if (verdict.exhausted) exhausted_.insert(*verdict.exhausted);
  }
  return models;
}

void Examiner::offer(const Judged& model) {
  const auto& [terms, verdict] = model;
  if (verdict.score == infinity || !constraints.allows(terms)) return;
  if (verdict.score < ceiling(static_cast<int>(terms.size())))
    known_.try_emplace(terms, without_fit(verdict));
  top_.offer({verdict.score, terms});
  if (options.all_sizes) by_size_[terms.size()].offer({verdict.score, terms});
  if (ranks_before(model, best_)) best_ = model;
  if (verdict.guide < best_guided_.verdict.guide) best_guided_ = {terms, without_fit(verdict)};
}

std::vector<Judged> Examiner::examine(std::size_t count,
                                      const std::function<Projection(std::size_t)>& model,
                                      const Verdict& start) {
  std::vector<Judged> models = judge(count, model, start, search_tolerance);
  for (const Judged& one : models) {
    offer(one);
    known_.try_emplace(one.terms, without_fit(one.verdict));
  }
  return models;
}

Verdict Examiner::learn(std::span<const Subset> models, Verdict start) {
  std::vector<const Subset*> unknown;
  for (const Subset& terms : models) {
    if (known(terms) == nullptr) unknown.push_back(&terms);
  }
  for (std::size_t first = 0; first < unknown.size(); first += fits_at_once) {
    const auto model = [&](std::size_t i) { return Projection(data, *unknown[first + i]); };
    for (Judged& one : examine(std::min(fits_at_once, unknown.size() - first), model, start)) {
      if (one.verdict.score < infinity) start = std::move(one.verdict);
    }
  }
  return start;
}

void Examiner::examine_once(std::span<const Subset> models) {
  const auto model = [&](std::size_t i) { return Projection(data, models[i]); };
  for (const Judged& one : judge(models.size(), model, best_.verdict, proof_tolerance)) offer(one);
}

const Verdict* Examiner::known(const Subset& terms) const {
  const auto found = known_.find(terms);
  return found == known_.end() ? nullptr : &found->second;
}

double Examiner::ceiling(int size) const {
  return options.all_sizes ? std::max(top_.ceiling(), by_size_[size].ceiling()) : top_.ceiling();
}

std::vector<Judged> Examiner::finalists(const Hall& hall, int wanted) {
  std::vector<Subset> models;
  std::vector<Subset> unsettled;
  double last = infinity;
  for (const auto& [score, terms] : hall.models()) {
    if (score > last + search_error) break;
    models.push_back(terms);
    if (std::ssize(models) == wanted) last = score;
    if (criterion.is_penalized() && settled_.insert(terms).second) unsettled.push_back(terms);
  }
  for (std::size_t first = 0; first < unsettled.size(); first += fits_at_once) {
    const auto model = [&](std::size_t i) { return Projection(data, unsettled[first + i]); };
    const std::size_t count = std::min(fits_at_once, unsettled.size() - first);
    for (const Judged& one : judge(count, model, best_.verdict, report_tolerance)) {
      if (one.verdict.score == infinity) continue;
      known_[one.terms] = without_fit(one.verdict);
      if (!std::exchange(best_is_settled_, true) || ranks_before(one, best_)) best_ = one;
    }
  }
  std::vector<Judged> ranked;
  for (const Subset& terms : models) {
    const Judged model{terms, *known(terms)};
    auto place = ranked.end();
    while (place != ranked.begin() && ranks_before(model, *std::prev(place))) --place;
    ranked.insert(place, model);
  }
  ranked.resize(std::min<std::size_t>(ranked.size(), wanted));
  return ranked;
}

Examiner::Lists Examiner::finish() {
  Lists lists{finalists(top_, options.top), {}};
  if (lists.top.empty()) return lists;
  // The first must be the model whose fit is in hand, whatever rounding did to a tie.
  std::erase_if(lists.top, [&](const Judged& one) { return one.terms == best_.terms; });
  lists.top.insert(lists.top.begin(), best_);
  lists.top.resize(std::min<std::size_t>(lists.top.size(), options.top));
  for (const Hall& hall : by_size_) {
    for (Judged& model : finalists(hall, 1)) lists.by_size.push_back(std::move(model));
  }
  return lists;
}

}  // namespace varsieve
