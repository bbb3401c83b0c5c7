#include "selection/procedure.hpp"

#include "selection/joint_selection.hpp"
#include "selection/prepare_design.hpp"
#include "selection/refit.hpp"

namespace varsieve {
namespace {

FittedModel choose_and_fit(const Design& design, const Options& options, Job& job) {
  if (is_joint(options)) return fit_jointly(design, options, job);
  const Choice choice = choose_or_refuse(design, options, job);
  const Subset& terms = choice.top[0].terms;
  const LinearFit fit = choice.penalized ? *choice.penalized
                        : options.firth  ? LogisticRefit(design).fit_by_firth(terms)
                                         : Refit(design, terms, choice.precision, job).fit(terms);
  return {terms, make_model(design, terms, fit), choice.stop, choice.settings.criterion};
}

}  // namespace

FittedModel fit_procedure(const Design& design, const Options& options, Job& job) {
  if (!options.prescreen) return choose_and_fit(design, options, job);
  Design screened = design;
  const Subset staying = prescreen(screened, options, job);
  FittedModel fitted = choose_and_fit(screened, options, job);
  for (int& term : fitted.terms) term = staying[term];
  return fitted;
}

}  // namespace varsieve
