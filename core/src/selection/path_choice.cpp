#include "selection/path_choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "selection/permutation_check.hpp"
#include "selection/refit.hpp"
#include "selection/size_limit.hpp"
#include "selection/twins_note.hpp"
#include "tuning/fold_moments.hpp"
#include "tuning/path_models.hpp"
#include "tuning/path_request.hpp"

namespace varsieve {
namespace {

/// The Dantzig path goes on past the size limit, since a threshold may leave few of a point's many
/// columns. It ends at this many, unless the screening preset asks for the classical rule in full.
constexpr int most_dantzig_columns = 128;

/// Follows one method's path on the rows of a design, or on some of them.
class PathChooser {
 public:
  PathChooser(const Screened& screened, const Options& options, Job& job)
      : screened_(screened),
        design_(screened.design()),
        options_(options),
        job_(job),
        method_(method_named(options.method)),
        blocks_(blocks_of(design_)),
        factors_(penalty_factors(design_, options, job)) {}

  Choice choose() {
    Choice choice = start_choice(design_, options_, job_);
    if (options_.criterion == "cv") folds_.emplace(design_, options_, job_);
    if (folds_ && !screened_.removed_any() && FoldMoments::suit(design_, *folds_))
      moments_.emplace(design_, folds_->deal(0), folds_->count(), job_);
    const auto predictors =
        moments_ ? moments_->training(blocks_, -1) : predictors_for(design_, blocks_, job_);
    WorkingSet set(*predictors);
    PathRequest request = make_request(design_, *predictors, factors_, options_);
    request.most_blocks = most_blocks_ =
        most_blocks(lookout_size(choice.settings, choice.constraints));
    const Path path = method_.trace(set, request, job_);
    note_convergence(path, job_);
    if (path.points.empty()) return choice;

    PathModels models(design_, set, request, path, static_cast<int>(path.points.size()));
    if (!design_.is_binomial()) choice.settings.inputs.saturated_loss = models.exact_rss();
    const std::vector<Proposal> proposals =
        folds_ ? models.proposals() : worth_ranking(models, choice);
    raise_limit_for(std::vector<Candidate>(proposals.begin(), proposals.end()), choice.settings,
                    choice.constraints);
    const std::optional<int> chosen =
        folds_ ? rank_by_cv(proposals, cross_validate_path(path), options_, choice)
               : rank_by_criterion(proposals, options_, choice);
    if (!chosen) return choice;
    if (options_.coefficients == "penalized") choice.penalized = models.fit(*chosen);
    note_path_end(path, proposals[*chosen]);
    note_twins(design_, set, proposals[*chosen].terms, job_);
    check_by_permutation(
        design_, options_,
        [&](const Design& permuted, Job& part) { return best_score(permuted, choice, part); },
        choice, job_);
    if (path.stop == Stop::finished) choice.stop = job_.stop_reason();
    return choice;
  }

 private:
  Blocks blocks_of(const Design& design) const {
    return {design, method_.whole_terms && !options_.knots};
  }

  int most_blocks(int max_size) const {
    const int columns = max_size + blocks_.count() - design_.response();
    if (options_.method != "dantzig") return columns;
    if (options_.preset == "screening") return blocks_.count();
    return std::max(most_dantzig_columns, options_.max_size ? 2 * columns : 0);
  }

  std::vector<Proposal> worth_ranking(PathModels& models, const Choice& choice) const {
    const Criterion criterion = choice.settings.make_criterion();
    const int size = lookout_size(choice.settings, choice.constraints);
    // Models past the limit would set the bar for those within it.
    const bool every_size = options_.all_sizes || choice.settings.limited;
    return models.distinct_proposals({criterion, options_.top, every_size, size}, size, job_);
  }

  void note_path_end(const Path& path, const Proposal& chosen) {
    const bool cut_by_grid = options_.grid_size && std::ssize(path.points) == *options_.grid_size &&
                             chosen.size() < design_.response();
    if (!cut_by_grid || chosen.tuning.lambda != path.points.back().level || chosen.size() == 0)
      return;
    job_.note("grid_end", concat("The least penalty on the grid was chosen, so a smaller ",
                                 job_.option("grid_ratio"), " may do better."));
  }

  /// Folds line up by level, so each is fitted on the grid of the whole.
  std::vector<LinearFit> fits_on(const Design& design, Predictors& predictors,
                                 std::span<const double> factors, const Path& whole,
                                 Job& job) const {
    WorkingSet set(predictors);
    PathRequest request = make_request(design, predictors, factors, options_);
    request.grid.clear();
    for (const PathPoint& point : whole.points) request.grid.push_back(point.level);
    const Path path = method_.trace(set, request, job);
    if (!note_convergence(path, job)) loose_folds_ = true;
    std::vector<LinearFit> fits;
    if (path.points.empty()) return fits;
    PathModels models(design, set, request, path, static_cast<int>(whole.points.size()));
    for (int setting = 0; setting < models.count(); ++setting) fits.push_back(models.fit(setting));
    return fits;
  }

  FoldScore score_from_rows(std::span<const int> fold_of_row, int fold, const Path& whole,
                            Job& job) const {
    const Design training = training_rows(screened_.whole(), fold_of_row, fold);
    const Screened own(training, options_, job);
    const Design& design = own.design();
    const Blocks blocks = blocks_of(design);
    return score_rows(screened_.whole(), fold_of_row, fold,
                      own.in_whole(fits_on(design, *predictors_for(design, blocks, job),
                                           penalty_factors(design, options_, job), whole, job)));
  }

  CvCurve cross_validate_path(const Path& whole) {
    const auto prepare = [&](int repeat, std::span<const int> fold_of_row) -> FoldScorer {
      if (moments_ && repeat > 0) moments_.emplace(design_, fold_of_row, folds_->count(), job_);
      return [&, fold_of_row](int fold, Job& part) {
        if (!moments_) return score_from_rows(fold_of_row, fold, whole, part);
        const auto training = moments_->training(blocks_, fold);
        return moments_->score(fold, fits_on(design_, *training, factors_, whole, part));
      };
    };
    CvCurve curve = cross_validate(*folds_, prepare, job_);
    if (loose_folds_ && !job_.should_stop())
      job_.note("not_converged", "In some folds the solver stopped short of the optimum.");
    return curve;
  }

  /// The best score of any model but the empty one, when the procedure is run on other data.
  double best_score(const Design& design, const Choice& choice, Job& job) const {
    const auto predictors = predictors_for(design, blocks_, job);
    WorkingSet set(*predictors);
    PathRequest request = make_request(design, *predictors, factors_, options_);
    request.most_blocks = most_blocks_;
    const Path path = method_.trace(set, request, job);
    double best = infinity;
    if (path.points.empty()) return best;
    const Criterion criterion = choice.settings.make_criterion();
    for (const Proposal& model :
         PathModels(design, set, request, path, static_cast<int>(path.points.size()))
             .distinct_proposals()) {
      const bool counts =
          model.terms != choice.constraints.kept && model.size() <= choice.constraints.max_size;
      if (counts) best = std::min(best, criterion.score(model.fit, model.size()));
    }
    return best;
  }

  const Screened& screened_;
  const Design& design_;
  const Options& options_;
  Job& job_;
  const Method& method_;
  Blocks blocks_;
  std::vector<double> factors_;
  int most_blocks_ = 0;
  std::optional<Folds> folds_;
  std::optional<FoldMoments> moments_;
  mutable std::atomic<bool> loose_folds_ = false;
};

}  // namespace

Choice start_choice(const Design& design, const Options& options, Job& job) {
  Choice choice;
  for (int term = 0; term < design.response(); ++term) {
    if (design.is_kept(term)) choice.constraints.kept.push_back(term);
  }
  const Shape shape{
      design.observations(),
      design.response(),
      design.columns(),
      [&](const Subset& terms) { return Refit(design, terms, {}, job).quality(terms); },
      design.is_binomial() ? design.events() : 0,
      design.screened()};
  choice.settings = choose_settings(shape, choice.constraints, options, job);
  return choice;
}

Choice choose_on_path(const Screened& screened, const Options& options, Job& job) {
  return PathChooser(screened, options, job).choose();
}

}  // namespace varsieve
