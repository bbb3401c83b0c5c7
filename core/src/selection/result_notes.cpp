#include "selection/result_notes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "selection/refit.hpp"

namespace varsieve {
namespace {

std::string coding_of(const Variable& variable) {
  const std::string name = quote(variable.label());
  if (variable.is_factor())
    return concat(name, " is -1 at ", quote(variable.levels[0]), " and +1 at the level named");
  if (!variable.half_range) return concat(name, " is less its mean, ", variable.centre);
  return concat(name, " is -1 at ", variable.centre - *variable.half_range, " and +1 at ",
                variable.centre + *variable.half_range);
}

void note_stop(const Selection& selection, Stop stop, Job& job) {
  const std::string rest = " This is the best model found by then.";
  if (stop == Stop::time_limit) job.note("time_limit", "The time limit ended the search." + rest);
  if (stop == Stop::interrupt) job.note("interrupted", "The search was interrupted." + rest);
  if (stop != Stop::work_limit) return;
  job.note("work_limit", concat("A few seconds' work did not prove this model best. ",
                                job.option("method", "exact"), " searches to the end, or until ",
                                job.option("time_limit"), "; a smaller ", job.option("max_size"),
                                " than ", selection.max_size, " makes that quicker."));
}

void note_limit(const Selection& selection, const Settings& settings, Job& job) {
  const bool binds = std::ssize(selection.selected) == selection.max_size &&
                     selection.max_size < selection.candidates;
  job.note(binds ? "size_limit_reached" : "size_limit",
           concat("Models are limited to ", count_of(selection.max_size, "term"), " and ",
                  count_of(settings.inputs.max_df, "coefficient"),
                  ", since larger ones could fit noise in ", selection.rows_used, " rows. ",
                  binds ? "This one is at the limit, so real terms may be missing. " : "",
                  job.option("max_size"), " sets another limit."));
}

}  // namespace

void note_coding(const Model& model, Job& job) {
  std::set<int> multiplied;
  for (const Term& term : model.terms) {
    if (term.is_product()) multiplied.insert({term.first, term.second});
  }
  std::vector<std::string> codings;
  codings.reserve(multiplied.size());
  for (const int v : multiplied) {
    const Variable& variable = model.variables[v];
    if (variable.contrast.empty() && (variable.centre != 0 || variable.half_range != 1))
      codings.push_back(coding_of(variable));
  }
  job.note("coding", codings.empty() ? "Inside products, two-valued columns are coded -1 and +1, "
                                       "and other numbers are centred."
                                     : concat("Inside products, ", join(codings, "; "), "."));
}

void note_result(const Selection& selection, const Design& design, const Settings& settings,
                 Stop stop, Job& job) {
  if (!design.terms().empty() && design.terms().back().is_product())
    note_coding(selection.model, job);
  if (settings.limited) note_limit(selection, settings, job);
  if (selection.rss == 0 && !selection.penalized && !design.is_binomial()) {
    job.note("exact_fit",
             "The fit is exact, so larger models that hold these terms fit no better. "
             "Check that the response was not computed from them.");
  }
  std::vector<std::string> undetermined;
  for (const Coefficient& coefficient : name_coefficients(selection.model)) {
    if (std::isnan(coefficient.value)) undetermined.push_back(quote(coefficient.name));
  }
  if (!undetermined.empty()) {
    job.note("aliased",
             concat("Determined by earlier columns of the model, and so not estimated or charged: ",
                    in_words(undetermined), "."));
  }
  note_stop(selection, stop, job);
}

}  // namespace varsieve
