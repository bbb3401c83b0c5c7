#include "multivariate/joint_search.hpp"

#include <algorithm>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"
#include "multivariate/enumeration.hpp"
#include "multivariate/greedy_walk.hpp"
#include "multivariate/joint_landscape.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

// In units of about a nanosecond: what the automatic method may spend on a proof, without bounds
// and with them, and what exact search will start on without a time limit.
constexpr double plain_budget = 1e8;
constexpr double pruning_budget = 2e9;
constexpr double longest_enumeration = 1e13;

std::vector<Judged> walk_both_ways(Examiner& examiner) {
  std::vector<Judged> walk = walk_forward(examiner);
  const std::vector<Judged> back = walk_backward(examiner, walk.back());
  walk.insert(walk.end(), back.begin() + 1, back.end());
  return walk;
}

std::vector<Judged> walk_from_full_model(Examiner& examiner) {
  const JointData& data = examiner.data;
  const int needed =
      data.basis.columns() + 1 + (examiner.criterion.is_penalized() ? 2 : data.responses.cols());
  if (needed > data.observations()) {
    throw InputError(concat("Backward search starts from every term, which takes ", needed,
                            " rows, but there are ", data.observations(), ". Use ",
                            examiner.job.option("method", "stepwise"), "."));
  }
  return walk_backward(examiner, {sequence(data.basis.terms()), {}});
}

/// Terms by how many of the walk's models hold them, which is about how much they matter.
std::vector<int> leading_terms(const std::vector<Judged>& walk, int terms) {
  std::vector<int> held(terms);
  for (const Judged& model : walk) {
    for (const int term : model.terms) ++held[term];
  }
  std::vector<int> order = sequence(terms);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return held[a] > held[b]; });
  return order;
}

double work_to_enumerate(const Examiner& examiner, int max_size) {
  return count_models(examiner.data.basis.terms(), examiner.constraints, max_size) *
         examiner.work_per_model();
}

void refuse_endless_enumeration(const Examiner& examiner) {
  const Constraints& constraints = examiner.constraints;
  if (examiner.options.time_limit || can_prune(examiner) ||
      work_to_enumerate(examiner, constraints.max_size) <= longest_enumeration)
    return;
  int size = static_cast<int>(constraints.kept.size());
  constexpr double a_minute = 6e10;
  while (work_to_enumerate(examiner, size + 1) <= a_minute) ++size;
  const double count = count_models(examiner.data.basis.terms(), constraints, constraints.max_size);
  const Job& job = examiner.job;
  throw InputError(concat("Exact search would have to judge ", significant(count, 2),
                          " models, which would take hours at least. Pass ",
                          job.option("max_size", concat(size)), ", set ", job.option("time_limit"),
                          ", or use ", job.option("method", "tabu"), "."));
}

/// Follows a greedy walk by enumeration, if that is asked for or cheap.
void try_to_prove(Examiner& examiner, JointResult& result) {
  const bool exact = examiner.options.method == "exact";

  // Bounds seldom rule out enough among more terms than this.
  constexpr int most_pruned_terms = 60;
  const int terms = examiner.data.basis.terms();
  const bool promising = (can_prune(examiner) && terms <= most_pruned_terms) ||
                         work_to_enumerate(examiner, examiner.constraints.max_size) <= plain_budget;
  if (!exact && !promising) return;
  const std::vector<int> order = leading_terms(std::exchange(result.walk, {}), terms);
  result.proved =
      enumerate_models(examiner, order, exact || !can_prune(examiner) ? infinity : pruning_budget);
  if (!result.proved) result.stop = Stop::work_limit;
}

}  // namespace

JointResult search_jointly(Examiner& examiner) {
  const std::string& method = examiner.options.method;
  JointResult result;
  if (method_named(method).stochastic) {
    if (examiner.options.preset != "textbook" || examiner.options.all_sizes)
      walk_both_ways(examiner);
    result.log = wander(examiner);
  } else if (method == "forward") {
    result.walk = walk_forward(examiner);
  } else if (method == "backward") {
    result.walk = walk_from_full_model(examiner);
  } else if (method != "auto" && method != "exact" && method != "stepwise") {
    throw InputError(concat(examiner.job.option("method", method), " needs one response."));
  } else {
    if (method == "exact") {
      examiner.learn({&examiner.constraints.kept, 1}, {});  // To learn what a model costs.
      refuse_endless_enumeration(examiner);
    }
    result.walk = walk_both_ways(examiner);
    if (method != "stepwise") try_to_prove(examiner, result);
  }
  for (Judged& model : result.walk) model.verdict.fit.reset();
  static_cast<Examiner::Lists&>(result) = examiner.finish();
  if (examiner.job.stop_reason() != Stop::finished) result.stop = examiner.job.stop_reason();
  return result;
}

}  // namespace varsieve
