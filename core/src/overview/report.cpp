#include "varsieve/report.hpp"

#include <algorithm>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"
#include "overview/budget.hpp"
#include "overview/diagnostics.hpp"
#include "overview/findings.hpp"
#include "selection/resolve_options.hpp"
#include "tuning/count_table.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

class Reporter {
 public:
  Reporter(const Dataset& data, const ReportOptions& options, const Context& context)
      : data_(data),
        options_(options),
        context_(context),
        plain_(without_idle_groups(options.selection)),
        job_(context, options.selection.threads, options.selection.time_limit) {}

  Report write() {
    ReportOptions resolved = options_;
    resolved.selection = resolve_options(plain_, "select", context_.option_style);
    Job quiet({.unicode = context_.unicode, .option_style = context_.option_style}, plain_.threads);
    const Design design(data_, options_.selection, quiet);
    Report report{select(data_, with_sizes(design, resolved.selection), context_)};
    const Selection& selection = report.selection;
    note_giveaway(data_, selection, plain_, context_, job_);
    note_close_rivals(selection, job_);
    report.residuals = sample_residuals(data_, design, selection.model, quiet);
    report.effects = two_level_effects(design);
    note_untried_pairs(report, plain_, job_);

    report.inference = attempt("no_tests", [&] {
      if (selection.joint) throw InputError("There are no tests for several responses at once.");
      return infer(data_,
                   {.selection = in_time_left(options_.selection),
                    .route = options_.route,
                    .sigma = options_.sigma,
                    .level = options_.level},
                   context_);
    });
    const std::optional<int> bundle = bundle_size(design);
    const Resamples plan = bundle ? plan_resamples(design.unpacked(*bundle), selection, resolved)
                                  : plan_resamples(design, selection, resolved);
    Options rerun = options_.selection;
    rerun.proof_work = plan.proof_work;
    if (plain_.method == "auto" &&
        1e9 * plan.proof_work < std::min(selection.search.work, 1e9 * plain_.proof_work)) {
      job_.note("shorter_search", concat("To stay within the budget, each resample was searched "
                                         "less long than the table itself. ",
                                         job_.option("effort"), " allows more."));
    }
    report.assessment = attempt("no_error_estimate", [&] {
      return assess(data_,
                    {.selection = in_time_left(rerun),
                     .resample = plan.kind,
                     .folds = plan.kind == "cv" ? plan.folds : AssessmentOptions().folds,
                     .repeats = plan.repeats},
                    context_);
    });
    report.stability = attempt("no_stability", [&] {
      if (plan.left_out && !report.effects.empty())
        throw InputError("Larger changes to the runs would spoil the balance of this experiment.");
      if (plan.redraws == 0)
        throw InputError(concat("More resamples are past the budget of work; ",
                                job_.option("effort"), " raises it."));
      return assess(data_,
                    {.selection = in_time_left(rerun),
                     .resample = plan.left_out ? "holdout" : "bootstrap",
                     .repeats = plan.redraws,
                     .test_share = plan.left_out},
                    context_);
    });
    gather_notes(report);
    return report;
  }

 private:
  /// Outside cross-validation `select` has no use for groups, but they are still no predictor.
  static Options without_idle_groups(Options options) {
    if (options.groups && options.criterion != "cv")
      options.ignore.push_back(*std::exchange(options.groups, {}));
    return options;
  }

  /// The best of each size is there to be drawn, where it is cheap and cannot change the choice.
  Options with_sizes(const Design& design, const Options& resolved) const {
    Options options = plain_;
    const bool is_exact = options.method == "auto" || options.method == "exact";
    options.all_sizes |= is_exact && resolved.criterion != "cv" && design.responses() == 1 &&
                         design.columns() <= (design.is_binomial() ? 10 : 25) &&
                         design.columns() < design.rows() / 2;
    return options;
  }

  Options in_time_left(Options options) const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    if (options.time_limit) options.time_limit = std::max(*options.time_limit - spent.count(), 0.0);
    options.all_sizes = false;
    return options;
  }

  /// A part that cannot be had leaves a note, and the others still stand.
  template <class Part>
  std::optional<std::invoke_result_t<Part>> attempt(const char* code, const Part& part) {
    try {
      if (job_.should_stop()) job_.give_up("this was reached");
      return part();
    } catch (const InputError& error) {
      job_.note(code, error.what());
    } catch (const Interrupted&) {
      job_.note(code, "The report was interrupted before this was done.");
    }
    return {};
  }

  void gather_notes(Report& report) const {
    report.notes = job_.notes();
    const auto take = [&](const std::vector<Note>& notes) {
      for (const Note& note : notes) {
        if (std::ranges::count(report.notes, note.message, &Note::message) == 0)
          report.notes.push_back(note);
      }
    };
    take(report.selection.notes);
    // The other parts' notes on the table repeat the selection's, in words that may differ.
    const auto take_own = [&](std::vector<Note> notes) {
      std::erase_if(notes, [&](const Note& note) {
        return std::ranges::count(report.selection.notes, note.code, &Note::code) > 0;
      });
      take(notes);
    };
    if (report.inference) take_own(report.inference->notes);
    if (report.assessment) take_own(report.assessment->notes);
  }

  const Dataset& data_;
  const ReportOptions& options_;
  const Context& context_;
  /// As `select` takes them.
  Options plain_;
  Job job_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Report report(const Dataset& data, const ReportOptions& options, const Context& context) {
  ReportOptions checked = options;
  OptionSet(checked).check(context.option_style);
  if (checked.selection.criterion == "cp") checked.selection.sigma = options.sigma;
  return Reporter(data, checked, context).write();
}

}  // namespace varsieve
