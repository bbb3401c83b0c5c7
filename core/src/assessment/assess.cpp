#include "varsieve/assess.hpp"

#include <algorithm>
#include <cmath>

#include "assessment/assessment_notes.hpp"
#include "assessment/test_table.hpp"
#include "assessment/trial.hpp"

namespace varsieve {
namespace {

/// Lists the estimates, a loss at a time.
class Scoreboard {
 public:
  Scoreboard(const std::vector<Procedure>& procedures, Assessment& out) : out_(out) {
    for (const Procedure& procedure : procedures) names_.push_back(procedure.name);
    names_.emplace_back("intercept");
  }

  void list(std::size_t method, Loss loss, const NamedFigure& named, const Truth& truth) {
    const double value = named.figure.value;
    out_.estimates.push_back({names_[method], std::string(name_of(loss)), named.estimator,
                              loss == Loss::auc ? 1 - value : value,
                              truth.standard_error(named.figure)});
  }

  /// `figures` holds one for each method, and then the baseline's.
  void compare(Loss loss, const std::vector<Figure>& figures, const Truth& truth) {
    const auto subtract = [&](std::size_t method, std::size_t other) {
      Figure difference = figures[method];
      difference.add(figures[other], -1);
      // The same models, fitted by two routes, must not seem to differ.
      if (std::abs(difference.value) <= tie_tolerance * figures[other].value)
        difference = truth.zero();
      out_.differences.push_back({names_[method], std::string(name_of(loss)), out_.estimator,
                                  loss == Loss::auc ? 0 - difference.value : difference.value,
                                  truth.standard_error(difference), names_[other]});
    };
    for (std::size_t method = 0; method + 1 < figures.size(); ++method) {
      subtract(method, figures.size() - 1);
      for (std::size_t other = 0; other < method; ++other) subtract(method, other);
    }
  }

 private:
  Assessment& out_;
  std::vector<std::string> names_;
};

/// What each method's fit to all rows predicts for them, and then the baseline's.
std::vector<std::vector<double>> predict_training(const std::vector<Procedure>& procedures,
                                                  const std::vector<FittedModel>& fits,
                                                  const Truth& truth) {
  Job finish({}, 1);  // What is finished is reported even after an interrupt.
  std::vector<std::vector<double>> values;
  for (std::size_t p = 0; p < fits.size(); ++p)
    values.push_back(fitted_values(fits[p], *procedures[p].design, finish));
  values.push_back(Baseline(truth).predict(truth.rows()));
  return values;
}

void assess_on_test(const std::vector<Procedure>& procedures, const Truth& truth,
                    const Dataset& test, Assessment& out, Job& job) {
  std::vector<FittedModel> fits;
  for (const Procedure& procedure : procedures) {
    fits.push_back(fit_procedure(*procedure.design, procedure.options, job));
    out.procedures.push_back(ChoiceTally().summarize(procedure, fits.back().terms, {}));
  }
  const auto fitted = predict_training(procedures, fits, truth);
  TestRows rows = predict_test_rows(test, *procedures[0].design, fits, procedures[0].options, job);
  rows.predictions.push_back(Baseline(truth).predict(rows.truth.rows()));
  out.resample = out.estimator = "holdout";
  out.rows_scored = rows.truth.rows();
  Scoreboard board(procedures, out);
  for (const Loss loss : truth.losses()) {
    std::vector<Figure> figures;
    for (std::size_t method = 0; method < fitted.size(); ++method) {
      figures.push_back(rows.truth.score(loss, rows.predictions[method]));
      board.list(method, loss, {"training", truth.score(loss, fitted[method])}, truth);
      board.list(method, loss, {out.estimator, figures.back()}, rows.truth);
    }
    board.compare(loss, figures, rows.truth);
  }
}

void list_errors(const std::vector<Procedure>& procedures, const Trial& trial, const Truth& truth,
                 Assessment& out) {
  const auto fitted = predict_training(procedures, trial.fits(), truth);
  Scoreboard board(procedures, out);
  for (std::size_t l = 0; const Loss loss : truth.losses()) {
    if (loss == Loss::auc && trial.one_class() == trial.finished()) continue;
    std::vector<Figure> figures;
    for (std::size_t method = 0; method < fitted.size(); ++method) {
      const ErrorTally& errors = trial.standings()[method].errors[l];
      std::vector<NamedFigure> estimates;
      if (out.resample == "bootstrap") {
        estimates = errors.bootstrap(fitted[method]);
      } else {
        estimates.push_back({out.estimator, errors.held_out()});
      }
      board.list(method, loss, {"training", truth.score(loss, fitted[method])}, truth);
      for (const NamedFigure& estimate : estimates) board.list(method, loss, estimate, truth);
      figures.push_back(std::move(estimates.back().figure));
    }
    board.compare(loss, figures, truth);
    ++l;
  }
}

void report_trial(const std::vector<Procedure>& procedures, const Truth& truth, const Trial& trial,
                  Assessment& out, Job& job) {
  if (trial.finished() == 0) job.give_up("any resample was finished");
  out.estimator = out.resample == "bootstrap" ? "632plus" : out.resample;
  out.folds = trial.folds();
  out.resamples = trial.finished();
  out.rows_scored = trial.rows_scored();
  note_trial(out, procedures, trial, job);
  list_errors(procedures, trial, truth, out);
  const auto threshold = out.resample == "halves" ? std::optional(out.threshold) : std::nullopt;
  for (std::size_t p = 0; p < procedures.size(); ++p) {
    const Standing& standing = trial.standings()[p];
    out.procedures.push_back(
        standing.choices.summarize(procedures[p], trial.fits()[p].terms, threshold));
    out.procedures.back().unfitted = standing.unfitted;
  }
}

}  // namespace

Assessment assess(const Dataset& data, const AssessmentOptions& options, const Context& context,
                  const Dataset& test, const List& shards) {
  std::vector<Procedure> procedures = list_procedures(options, context.option_style);
  check_resampling(options, !test.columns.empty(), context.option_style);
  Job job(context, options.selection.threads, options.selection.time_limit);
  encode_for(procedures, data, job);
  if (test.columns.empty() && options.fold_column.empty()) unpack_counts(procedures, job);
  const Design& design = *procedures[0].design;
  const Truth truth(design);
  Assessment out{.classes = design.frame().classes,
                 .resample = options.resample,
                 .rows_used = static_cast<std::size_t>(design.rows()),
                 .threshold = options.threshold};
  for (int j = 0; j < design.responses(); ++j)
    out.responses.push_back(design.response_at(j).label());
  if (test.columns.empty()) {
    std::optional<SavedReruns> saved;
    if (!shards.empty()) saved.emplace(procedures, data, options);
    for (const Value& shard : shards) saved->absorb(shard);
    const Resampling resampling(design, data, options, job);
    Trial trial(procedures, truth, saved ? &*saved : nullptr);
    until_interrupted([&] { trial.run(resampling, job); });
    out.repeats = resampling.repeats();
    report_trial(procedures, truth, trial, out, job);
  } else {
    assess_on_test(procedures, truth, test, out, job);
  }
  note_findings(out, job);
  for (const Note& note : job.notes()) {  // Each procedure's own fit may repeat a note.
    if (std::ranges::count(out.notes, note.message, &Note::message) == 0) out.notes.push_back(note);
  }
  return out;
}

Value assess_shard(const Dataset& data, const AssessmentOptions& options, Shard shard,
                   const Context& context, const List& earlier) {
  std::vector<Procedure> procedures = list_procedures(options, context.option_style);
  check_resampling(options, false, context.option_style);
  Job job(context, options.selection.threads, options.selection.time_limit);
  encode_for(procedures, data, job);
  if (options.fold_column.empty()) unpack_counts(procedures, job);
  const Design& design = *procedures[0].design;
  SavedReruns saved(procedures, data, options);
  for (const Value& state : earlier) saved.absorb(state);
  const Truth truth(design);
  const Resampling resampling(design, data, options, job);
  until_interrupted([&] { Trial(procedures, truth, &saved).run_shard(resampling, shard, job); });
  return saved.to_value();
}

}  // namespace varsieve
