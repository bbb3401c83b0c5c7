#include "selection/procedure.hpp"

#include "selection/joint_selection.hpp"
#include "selection/refit.hpp"

namespace varsieve {
namespace {

FittedModel choose_and_fit(const Screened& screened, const Options& options, Job& job) {
  const Design& design = screened.design();
  if (is_joint(options)) return fit_jointly(design, options, job);
  const Choice choice = choose_or_refuse(screened, options, job);
  const Subset& terms = choice.top[0].terms;
  const LinearFit fit = choice.penalized ? *choice.penalized
                        : options.firth  ? LogisticRefit(design).fit_by_firth(terms)
                                         : Refit(design, terms, choice.precision, job).fit(terms);
  return {terms, make_model(design, terms, fit), choice.stop, choice.settings.criterion};
}

}  // namespace

FittedModel fit_procedure(const Design& design, const Options& options, Job& job) {
  const Screened screened(design, options, job);
  FittedModel fitted = choose_and_fit(screened, options, job);
  fitted.terms = screened.in_whole(std::move(fitted.terms));
  return fitted;
}

}  // namespace varsieve
