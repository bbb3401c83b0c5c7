#include "varsieve/select.hpp"

#include <cassert>
#include <cmath>

#include "base/text.hpp"
#include "selection/choice.hpp"
#include "selection/joint_selection.hpp"
#include "selection/logistic_result.hpp"
#include "selection/prepare_design.hpp"
#include "selection/refit.hpp"
#include "selection/resolve_options.hpp"
#include "selection/result_notes.hpp"
#include "summary/design_of.hpp"
#include "summary/requirements.hpp"
#include "tuning/count_table.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::vector<std::size_t> rows_left_out(const RowSet& used, std::size_t rows) {
  std::vector<std::size_t> left_out;
  int next = 0;
  for (std::size_t row = 0; left_out.size() + used.size() < rows; ++row) {
    if (next < used.size() && std::size_t(used[next]) == row) {
      ++next;
    } else {
      left_out.push_back(row);
    }
  }
  return left_out;
}

/// Turns a choice into what a user reads.
class Presenter {
 public:
  Presenter(const Design& design, const Choice& choice, Job& job)
      : design_(design),
        choice_(choice),
        criterion_(choice.settings.make_criterion()),
        refit_(design, terms_to_refit(choice), choice.precision, job) {}

  Selection present() const {
    Selection selection;
    for (const Proposal& model : choice_.top) selection.top.push_back(ranked(model));
    for (const Proposal& model : choice_.by_size) selection.by_size.push_back(ranked(model));
    for (const StepTaken& step : choice_.steps) selection.steps.push_back(described(step));
    const Proposal& chosen = choice_.top[0];
    selection.penalized = choice_.penalized.has_value();
    selection.model = make_model(design_, chosen.terms,
                                 choice_.penalized ? *choice_.penalized : refit_.fit(chosen.terms));
    selection.coefficients = name_coefficients(selection.model);
    if (choice_.standard_errors) {
      selection.standard_errors =
          name_coefficients(make_model(design_, chosen.terms, *choice_.standard_errors));
    }
    selection.response = selection.model.response.label();
    selection.selected = selection.top[0].terms;
    selection.criterion_name = choice_.settings.criterion;
    selection.criterion = selection.top[0].criterion;
    selection.rss = selection.top[0].rss;
    selection.r_squared = 1 - selection.rss / refit_.quality({}).loss;
    selection.rows_used = design_.rows();
    selection.candidates = choice_.settings.inputs.candidates;
    selection.kept = names(choice_.constraints.kept);
    selection.min_size = choice_.constraints.min_size;
    selection.max_size = choice_.constraints.max_size;
    selection.proved_best = choice_.proved;
    if (choice_.bound)
      selection.bound = choice_.proved ? selection.criterion : bound_value(*choice_.bound);
    selection.tuning = chosen.tuning;
    selection.cv = choice_.cv;
    selection.search = choice_.search;
    return selection;
  }

 private:
  static Subset terms_to_refit(const Choice& choice) {
    if (choice.penalized) return {};
    std::vector<Proposal> models = choice.top;
    models.insert(models.end(), choice.by_size.begin(), choice.by_size.end());
    return terms_in(models);
  }

  std::vector<std::string> names(const Subset& terms) const {
    std::vector<std::string> names;
    for (const int term : terms) names.push_back(design_.terms()[term].name);
    return names;
  }

  RankedModel ranked(const Proposal& model) const {
    const Fit fit = choice_.penalized ? model.fit : refit_.quality(model.terms);
    return {names(model.terms), fit.loss, model.value ? *model.value : value(fit, model.size())};
  }

  Step described(const StepTaken& step) const {
    const Move& move = step.move;
    const Fit fit{move.fit.loss > choice_.precision.exact_rss ? move.fit.loss : 0, move.fit.df};
    const bool has_formula = choice_.settings.criterion != "cv";
    return {move.adds,
            design_.terms()[move.term].name,
            step.size,
            fit.loss,
            has_formula ? value(fit, step.size) : not_a_number,
            step.f};
  }

  double value(Fit fit, int size) const { return criterion_.value(criterion_.score(fit, size)); }

  /// Searches give an exact fit a tiny loss, but it is reported with none, so a bound that an exact
  /// fit could reach has to be reported likewise.
  double bound_value(double score) const {
    const int size = choice_.constraints.max_size;
    const bool near_exact =
        score <= criterion_.score({choice_.precision.exact_rss, size + 1}, size);
    return near_exact ? value({0, 1}, 0) : criterion_.value(score);
  }

  const Design& design_;
  const Choice& choice_;
  Criterion criterion_;
  Refit refit_;
};

Selection select_singly(const Screened& screened, const Options& options, Job& job) {
  const Design& design = screened.design();
  const Choice choice = choose_or_refuse(screened, options, job);
  Job finish({}, options.threads);  // The best model so far is reported even after an interrupt.
  Selection selection = Presenter(design, choice, finish).present();
  selection.method = options.method;
  if (design.is_binomial()) finish_logistic(selection, design, choice, options, job);
  note_result(selection, design, choice.settings, choice.stop, job);
  return selection;
}

Selection select_from(const Design& design, const Options& options, Job& job) {
  const Screened screened(design, options, job);
  Selection selection = is_joint(options) ? select_jointly(screened.design(), options, job)
                                          : select_singly(screened, options, job);
  selection.heredity = options.heredity;
  selection.notes = job.notes();
  return selection;
}

}  // namespace

Choice choose(const Screened& screened, const Options& options, Job& job) {
  if (options.criterion == "cv") {
    require_declared_counts(screened.whole(), job);
    if (const std::optional<int> bundle = bundle_size(screened.whole())) {
      const Design unpacked = screened.whole().unpacked(*bundle);
      return choose(screened.on(unpacked), options, job);
    }
  }
  if (options.li_lin) return choose_by_li_and_lin(screened.design(), options, job);
  if (method_named(options.method).trace != nullptr) return choose_on_path(screened, options, job);
  return choose_subset(screened, options, job);
}

Choice choose(const Design& design, const Options& options, Job& job) {
  assert(!options.prescreen);
  return choose(Screened(design, options, job), options, job);
}

Choice choose_or_refuse(const Screened& screened, const Options& options, Job& job) {
  Choice choice = choose(screened, options, job);
  if (choice.top.empty()) {
    if (job.should_stop()) job.give_up("any model was found");
    throw InputError(concat("Found no model that meets the options and that ",
                            screened.design().observations(), " rows can judge by ",
                            criterion_label(choice.settings.criterion),
                            ". Keep fewer terms, or loosen the limits on size."));
  }
  return choice;
}

Selection select(const Dataset& data, const Options& given, const Context& context) {
  const Options options = resolve_options(given, "select", context.option_style);
  Job job(context, options.threads, options.time_limit);
  const Design design(data, options, job);
  check_family(design, options, job);
  if (options.criterion != "cv") note_weight_scale(design, job);
  Selection selection = select_from(design, options, job);
  selection.rows_left_out = rows_left_out(design.frame().rows, data.rows());
  return selection;
}

Selection select(const Summary& summary, const Options& given, const Context& context) {
  const OptionStyle style = context.option_style;
  const Options options =
      resolve_options(pooling::with_recipe(summary.contents(), given, style), "select", style);
  Job job(context, options.threads, options.time_limit);
  return select_from(pooling::design_of(summary.contents(), options, job), options, job);
}

}  // namespace varsieve
