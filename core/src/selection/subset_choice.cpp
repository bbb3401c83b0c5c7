#include <algorithm>

#include "linear/linear_problem.hpp"
#include "logistic/logistic_problem.hpp"
#include "methods/stepwise/stepwise.hpp"
#include "selection/candidates.hpp"
#include "selection/choice.hpp"
#include "selection/refit.hpp"
#include "selection/size_limit.hpp"

namespace varsieve {
namespace {

std::unique_ptr<Problem> make_problem(const Design& design, const Basis& basis, int threads) {
  if (design.is_binomial()) return std::make_unique<LogisticProblem>(design, basis, threads);
  return std::make_unique<LinearProblem>(basis, threads);
}

/// A design made ready for subset searches.
class SubsetSearch {
 public:
  SubsetSearch(const Design& design, const Options& options, Job& job)
      : method_(method_named(options.method)),
        basis_(make_basis(design, design.is_binomial() ? Coverage::rows : method_.coverage, job)),
        candidates_(choose_candidates(design, basis_, options, job)),
        problem_(make_problem(design, basis_, job.threads())) {
    const Shape shape{problem_->rows(),
                      problem_->terms(),
                      problem_->columns(),
                      [&](const Subset& terms) { return problem_->fit(terms); },
                      design.is_binomial() ? design.events() : 0,
                      design.screened()};
    settings_ = choose_settings(shape, candidates_.constraints, options, job);
    if (options.preset == "screening" && !design.is_binomial()) {
      settings_.inputs.saturated_loss = basis_.exact_rss =
          std::max(basis_.exact_rss, 1e-12 * settings_.inputs.null_loss);
    }
    basis_.exact_rss = problem_->exact_loss();
    if (settings_.limited) settle_limit(options, job);
  }

  Choice run(const Options& options, Job& job) const {
    const Criterion criterion = settings_.make_criterion();
    SearchResult found =
        method_.search({*problem_, criterion, candidates_.constraints, options, hint_}, job);
    Choice choice{settings_, candidates_.constraints, basis_};
    choice.constraints.kept = in_design(choice.constraints.kept);
    for (const Candidate& model : found.top)
      choice.top.push_back({{in_design(model.terms), model.fit}});
    for (const auto& model : found.by_size) {
      if (model) choice.by_size.push_back({{in_design(model->terms), model->fit}});
    }
    if (!choice.top.empty())
      choice.top[0].tuning = {.alpha_in = found.levels.in, .alpha_out = found.levels.out};
    choice.steps = std::move(found.steps);
    for (StepTaken& step : choice.steps) step.move.term = candidates_.terms[step.move.term];
    choice.stop = found.stop;
    choice.bound = found.bound;
    choice.proved = found.proved;
    choice.search = std::move(found.log);
    return choice;
  }

  LinearChoice run_and_release(const Options& options, Job& job) && {
    return {run(options, job), std::move(basis_), std::move(candidates_)};
  }

 private:
  void settle_limit(const Options& options, Job& job) {
    const Criterion criterion = settings_.make_criterion();
    Constraints& constraints = candidates_.constraints;
    const std::vector<Candidate> models =
        look_past_limit({*problem_, criterion, constraints, options}, settings_, job);
    raise_limit_for(models, settings_, constraints);
    Leaderboard best(criterion, 1, false, constraints.max_size);
    for (const Candidate& model : models) {
      if (constraints.allows(model.terms)) best.offer(model);
    }
    if (!best.top().empty()) hint_ = best.top()[0].terms;
  }

  Subset in_design(Subset terms) const {
    for (int& term : terms) term = candidates_.terms[term];
    return terms;
  }

  const Method& method_;
  Basis basis_;
  Candidates candidates_;
  std::unique_ptr<Problem> problem_;
  Settings settings_;
  std::optional<Subset> hint_;
};

/// What cross-validation chooses among: one run for each pair of levels of the F tests or, without
/// those, one run for the best model of every size.
std::vector<Options> runs_to_compare(const Options& options) {
  Options run = options;
  run.top = 1;
  std::vector<Options> runs;
  for (const Levels& levels : level_grid(options)) {
    run.alpha_in.assign(levels.in ? 1 : 0, levels.in.value_or(0));
    run.alpha_out.assign(levels.out ? 1 : 0, levels.out.value_or(0));
    runs.push_back(run);
  }
  run.all_sizes = true;
  return runs.empty() ? std::vector{run} : runs;
}

/// One model for each setting. In a fold, `wanted` holds those of all rows, and a size that the
/// fold cannot reach gets its nearest.
std::vector<Proposal> proposals_of(const std::vector<Choice>& choices, const Options& options,
                                   const std::vector<Proposal>& wanted) {
  const Proposal none{{{}, {infinity}}};
  std::vector<Proposal> proposals;
  if (!options.alpha_in.empty() || !options.alpha_out.empty()) {
    for (const Choice& choice : choices)
      proposals.push_back(choice.top.empty() ? none : choice.top[0]);
    return proposals;
  }
  const std::vector<Proposal>& sizes = choices[0].by_size;
  for (const Proposal& model : wanted) {
    const auto reaches = [&](const Proposal& own) { return own.size() >= model.size(); };
    proposals.push_back(sizes.empty() ? none
                                      : *std::find_if(sizes.begin(), sizes.end() - 1, reaches));
  }
  return wanted.empty() ? sizes : proposals;
}

std::vector<Choice> run_each(const SubsetSearch& search, const std::vector<Options>& runs,
                             Job& job) {
  std::vector<Choice> choices;
  choices.reserve(runs.size());
  for (const Options& run : runs) choices.push_back(search.run(run, job));
  return choices;
}

Choice choose_subset_by_cv(const Screened& screened, const Options& options, Job& job) {
  const Design& design = screened.design();
  const Folds folds(design, options, job);
  const std::vector<Options> runs = runs_to_compare(options);
  const std::vector<Choice> choices = run_each(SubsetSearch(design, options, job), runs, job);
  const std::vector<Proposal> proposals = proposals_of(choices, options, {});
  Options in_folds = options;
  in_folds.max_size = choices[0].constraints.max_size;

  const auto prepare = [&](int /*repeat*/, std::span<const int> fold_of_row) -> FoldScorer {
    return [&, fold_of_row](int fold, Job& part) {
      const Design training = training_rows(screened.whole(), fold_of_row, fold);
      std::vector<LinearFit> fits(proposals.size(), constant_fit(training));
      if (training.factor(training.columns()) > 0) {  // Otherwise the response is constant here.
        const Screened own(training, options, part);
        const std::vector<Proposal> models = proposals_of(
            run_each(SubsetSearch(own.design(), in_folds, part), runs, part), options, proposals);
        const Refit refit(own.design(), terms_in(models), {}, part);
        for (std::size_t i = 0; i < fits.size(); ++i) fits[i] = refit.fit(models[i].terms);
        fits = own.in_whole(std::move(fits));
      }
      return score_rows(screened.whole(), fold_of_row, fold, fits);
    };
  };
  Choice choice = choices[0];
  const std::optional<int> chosen =
      rank_by_cv(proposals, cross_validate(folds, prepare, job), options, choice);
  if (chosen && choices.size() > 1) choice.steps = choices[*chosen].steps;
  choice.proved = false;
  choice.bound.reset();
  if (job.should_stop()) choice.stop = job.stop_reason();
  return choice;
}

}  // namespace

LinearChoice choose_linear_subset(const Design& design, const Options& options, Job& job) {
  return SubsetSearch(design, options, job).run_and_release(options, job);
}

Choice choose_subset(const Screened& screened, const Options& options, Job& job) {
  if (options.criterion == "cv") return choose_subset_by_cv(screened, options, job);
  return SubsetSearch(screened.design(), options, job).run(options, job);
}

}  // namespace varsieve
