#include "selection/joint_selection.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "multivariate/evident_terms.hpp"
#include "multivariate/joint_search.hpp"
#include "multivariate/joint_settings.hpp"
#include "selection/candidates.hpp"
#include "selection/refit.hpp"
#include "selection/result_notes.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

Options with_criterion(Options options) {
  if (options.criterion == "auto") options.criterion = "hgic2";
  return options;
}

/// A design made ready for a search with many responses.
class JointSelector {
 public:
  JointSelector(const Design& design, const Options& options, Job& job)
      : design_(design),
        options_(with_criterion(options)),
        automatic_(options.criterion == "auto"),
        job_(job),
        basis_(make_basis(design, Coverage::all_terms, job)),
        candidates_(choose_candidates(design, basis_, options, job)),
        data_(basis_, design, job),
        settings_(choose_joint_settings(data_, candidates_.constraints, options_, job)) {}

  FittedModel fit() {
    const JointResult found = search();
    const Subset terms = in_design(found.top[0].terms);
    const Refit refit(design_, terms, basis_, job_);
    return {terms, make_joint_model(design_, terms, refit.solve(terms)), found.stop};
  }

  Selection select() {
    const JointResult found = search();
    Selection selection;
    list_models(found, selection);
    Job finish({}, options_.threads);  // The best model so far is reported even after an interrupt.
    fit_responses(found.top[0].terms, selection, finish);
    const Projection chosen(data_, found.top[0].terms);
    selection.joint = estimate_errors(chosen, found.top[0].verdict, finish);
    const Settings limit{
        options_.criterion, {.max_df = settings_.criterion.rule().max_rank + 1}, settings_.limited};
    note_result(selection, design_, limit, found.stop, job_);
    note_doubts(chosen, found.top[0].verdict);
    return selection;
  }

 private:
  /// The automatic criterion searches again, with the evident terms kept, if HGIC2 missed any.
  JointResult search() {
    JointResult found = search_once();
    if (options_.criterion != "hgic2" || !settings_.criterion.is_penalized()) return found;
    const double charge = settings_.criterion.rule().charge;
    const Subset& pool = examiner_->best_guided();
    const Subset larger = with_evident_terms(data_, found.top[0].terms, pool, charge);
    // Within one allowed model, so that keeping them all is allowed too.
    Subset evident;
    std::ranges::set_intersection(evident_terms(data_, larger, charge), pool,
                                  std::back_inserter(evident));
    Subset missed;
    std::ranges::set_difference(evident, found.top[0].terms, std::back_inserter(missed));
    if (missed.empty()) return found;
    const std::string finding =
        concat("HGIC2 mistakes the clear effects of ", in_words(names(missed)),
               " for correlation between the errors. ");
    if (!automatic_ || job_.should_stop()) {
      job_.note("absorbed_terms",
                concat(finding, "Keep them, or use ",
                       job_.option("criterion", automatic_ ? "hgic1" : "auto"), "."));
      return found;
    }
    job_.note("absorbed_terms", concat(finding, "So it chose among the models that hold ",
                                       in_words(names(evident)), "."));
    Subset& kept = candidates_.constraints.kept;
    for (const int term : evident) {
      if (!holds(kept, term)) kept = toggled(std::move(kept), term);
    }
    return search_once();
  }

  JointResult search_once() {
    examiner_.emplace(data_, settings_.criterion, candidates_.constraints, options_, job_);
    JointResult found = search_jointly(*examiner_);
    judged_ += examiner_->models_judged();
    if (!found.top.empty()) return found;
    if (job_.should_stop()) job_.give_up("any model was found");
    throw InputError(concat("Found no model that meets the options and that ",
                            criterion_label(options_.criterion),
                            " can judge. Keep fewer terms, or loosen the limits on size."));
  }

  Subset in_design(Subset terms) const {
    for (int& term : terms) term = candidates_.terms[term];
    return terms;
  }

  std::vector<std::string> names(const Subset& terms) const {
    std::vector<std::string> names;
    for (const int term : in_design(terms)) names.push_back(design_.terms()[term].name);
    return names;
  }

  void list_models(const JointResult& found, Selection& selection) const {
    for (const auto& [terms, verdict] : found.top)
      selection.top.push_back({names(terms), verdict.rss, verdict.score});
    for (const auto& [terms, verdict] : found.by_size)
      selection.by_size.push_back({names(terms), verdict.rss, verdict.score});
    for (std::size_t i = 1; i < found.walk.size(); ++i) {
      const Subset& before = found.walk[i - 1].terms;
      const Subset& terms = found.walk[i].terms;
      Subset moved;
      std::ranges::set_symmetric_difference(before, terms, std::back_inserter(moved));
      const Verdict* verdict = examiner_->known(terms);
      selection.steps.push_back({terms.size() > before.size(), names(moved)[0],
                                 static_cast<int>(terms.size()),
                                 verdict != nullptr ? verdict->rss : not_a_number,
                                 verdict != nullptr ? verdict->score : not_a_number, not_a_number});
    }
    selection.selected = selection.top[0].terms;
    selection.method = options_.method;
    selection.criterion_name = options_.criterion;
    selection.criterion = selection.top[0].criterion;
    selection.rss = selection.top[0].rss;
    selection.rows_used = design_.rows();
    selection.candidates = basis_.terms();
    selection.kept = names(candidates_.constraints.kept);
    selection.min_size = candidates_.constraints.min_size;
    selection.max_size = candidates_.constraints.max_size;
    selection.proved_best = found.proved;
    if (found.proved) selection.bound = selection.criterion;
    selection.search = found.log;
  }

  void fit_responses(const Subset& candidates, Selection& selection, Job& job) const {
    const Subset terms = in_design(candidates);
    const std::vector<Refit::Solution> solutions = Refit(design_, terms, basis_, job).solve(terms);
    const Model& model = selection.model = make_joint_model(design_, terms, solutions);
    selection.coefficients = name_coefficients(model);
    selection.response = model.response.label();
    int explained = 0;
    for (int j = 0; j < design_.responses(); ++j) {
      const auto& [fit, rss, total] = solutions[j];
      const Variable& response = design_.response_at(j);
      ResponseFit& own = selection.responses.emplace_back(
          ResponseFit{response.label(), {fit.intercept}, rss, 1 - rss / total});
      own.coefficients.insert(own.coefficients.end(), fit.values.begin(), fit.values.end());
      if (total > 0) selection.r_squared += (own.r_squared - selection.r_squared) / ++explained;
    }
    if (design_.responses() == 1) selection.responses.clear();
  }

  JointFit estimate_errors(const Projection& chosen, const Verdict& verdict, Job& job) const {
    const JointCriterion& criterion = settings_.criterion;
    std::vector<double> deviations;
    deviations.reserve(data_.totals.size());
    for (std::size_t j = 0; j < data_.totals.size(); ++j)
      deviations.push_back(std::sqrt(chosen.shares()[j] * data_.totals[j] / data_.observations()));
    return {in_own_units(criterion.precision(chosen, verdict, job), deviations, data_.names),
            criterion.rule().penalty, criterion.rule().charge, judged_};
  }

  void note_doubts(const Projection& chosen, const Verdict& verdict) const {
    std::vector<std::string> exhausted;
    for (const int j : examiner_->exhausted()) exhausted.push_back(quote(data_.names[j]));
    if (!exhausted.empty()) {
      job_.note("exact_fit",
                concat("Passed over models that leave no error in ", in_words(exhausted),
                       ", since the criterion cannot judge them. Check that no ",
                       "response was computed from the other columns."));
    }
    const auto size = std::ssize(chosen.terms());
    const bool at_limit =
        settings_.limited && size == candidates_.constraints.max_size && size < basis_.terms();
    if (is_hgic(options_.criterion) &&
        (at_limit || is_crowded(chosen.rank(), data_.observations()))) {
      job_.note("crowded",
                concat("With ", count_of(chosen.rank(), "column"), " for ", data_.observations(),
                       " rows, noise alone may pay the usual ",
                       "charge, so some selected terms may be useless. Lower ",
                       job_.option("max_size"), ", or raise ", job_.option("hgic_charge"), "."));
    }
    if (!verdict.converged) {
      job_.note(
          "not_converged",
          concat("The graphical lasso did not converge, so the criterion and ",
                 "the precision matrix are approximate. Raise ", job_.option("hgic_penalty"), "."));
    }
  }

  const Design& design_;
  Options options_;
  bool automatic_;
  Job& job_;
  Basis basis_;
  Candidates candidates_;
  JointData data_;
  JointSettings settings_;
  std::optional<Examiner> examiner_;
  int judged_ = 0;
};

}  // namespace

bool is_joint(const Options& options) {
  return options.y.size() > 1 || is_hgic(options.criterion);
}

Selection select_jointly(const Design& design, const Options& options, Job& job) {
  return JointSelector(design, options, job).select();
}

FittedModel fit_jointly(const Design& design, const Options& options, Job& job) {
  return JointSelector(design, options, job).fit();
}

}  // namespace varsieve
