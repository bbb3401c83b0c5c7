#include "assessment/assessment_notes.hpp"

#include "assessment/resampling.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

void note_standing(const std::string& name, const Standing& standing, int resamples, Job& job) {
  if (standing.unfitted > 0) {
    const std::string failures =
        concat("The method ", quote(name), " could not be fitted to ", standing.unfitted, " of ",
               count_of(resamples, "resample"), ". ", standing.first_obstacle);
    if (2 * standing.unfitted > resamples) throw InputError(failures);
    job.note("unfitted", concat(failures, " The intercept alone stood in."));
  }
  if (standing.unseen == 0) return;
  job.note("unseen_levels",
           concat("Under ", quote(name),
                  ", the average level stood in for one that the fit had not seen, in ",
                  count_of(standing.unseen, "held-out row"), "."));
}

}  // namespace

void note_trial(const Assessment& assessment, const std::vector<Procedure>& procedures,
                const Trial& trial, Job& job) {
  const int finished = trial.finished();
  for (std::size_t p = 0; p < procedures.size(); ++p)
    note_standing(procedures[p].name, trial.standings()[p], finished, job);
  if (job.stop_reason() != Stop::finished) {
    job.note(
        job.stop_code(),
        concat("Cut short after ", finished, " of ",
               count_of(std::size_t{1} * assessment.folds * assessment.repeats, "resample"), "."));
  } else if (assessment.resample == "bootstrap" && assessment.rows_scored < assessment.rows_used) {
    job.note("never_held_out",
             concat("No resample left out ",
                    count_of(assessment.rows_used - assessment.rows_scored, "row"),
                    ". More repeats would score them."));
  }
  if (trial.one_class() == finished) {
    job.note("no_auc", "There is no AUC, since no resample held out rows of both classes.");
  } else if (trial.one_class() > 0) {
    job.note("one_class",
             concat("The AUC leaves out ", trial.one_class(), " of ",
                    count_of(finished, "resample"), ", whose held-out rows are all of one class."));
  }
  const Design& design = *procedures[0].design;
  if (assessment.resample == "bootstrap" && bootstrap_overfits(design)) {
    job.note("bootstrap_overfits",
             concat("With ", count_of(design.columns(), "column"), " for ",
                    count_of(design.rows(), "row"),
                    ", repeated rows favour large models, which raises the frequencies and may "
                    "raise the error. ",
                    job.option("resample", "cv"), " and halves do not repeat rows."));
  }
  if (design.observations() > design.rows() && design.groups() == nullptr) {
    job.note("frequency_weights",
             concat("The ", design.observations(), " observations were dealt out in ",
                    count_of(design.rows(), "bundle"),
                    ", so the standard errors are those of a smaller sample."));
  }
}

void note_findings(const Assessment& assessment, Job& job) {
  std::vector<std::string> names;
  for (const ErrorEstimate& difference : assessment.differences) {
    if (difference.loss != assessment.differences[0].loss || difference.against != "intercept")
      continue;
    if (!(difference.value + 2 * difference.se < 0)) names.push_back(quote(difference.method));
  }
  if (names.empty()) return;
  job.note("no_better_than_baseline",
           concat("There is no clear sign that ",
                  assessment.procedures.size() == 1 ? "the selected model" : in_words(names),
                  names.size() == 1 ? " predicts" : " predict", " better than the ",
                  assessment.classes.empty() ? "mean" : "event rate", " alone."));
}

}  // namespace varsieve
