// The routes that divide the information: one part selects a model, and the other tests it.
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <random>

#include "base/text.hpp"
#include "inference/error_scale.hpp"
#include "inference/jackknife.hpp"
#include "inference/plain_tests.hpp"
#include "inference/routes.hpp"
#include "inference/row_split.hpp"
#include "selection/prepare_design.hpp"
#include "selection/procedure.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

/// A stream apart from those that the same seed gives to folds and searches.
std::mt19937_64 division_stream(const Plan& plan) {
  std::seed_seq seeds{plan.selection.seed, 0x1f3};
  return std::mt19937_64(seeds);
}

/// Runs the procedure, and says in `inference` what that was.
Subset select_on(const Design& design, const Plan& plan, Inference& inference, Job& job) {
  Options options = plan.selection;
  const int kept = design.kept_terms();
  if (plan.steps) {
    const int free =
        std::min(design.response() - kept, options.prescreen.value_or(limits::columns));
    options.max_size = kept + steps_to_take(plan, design.observations(), free, kept);
    if (!plan.stop) options.min_size = *options.max_size;
  }
  if (design.factor(design.columns()) == 0) {
    throw InputError(concat("The response is constant there. Try a larger ",
                            job.option("selection_share"), "."));
  }
  check_family(design, options, job);
  const FittedModel fitted = fit_procedure(design, options, job);
  // A search that was cut short is as good a procedure as any, since it saw only its own part.
  if (fitted.stop != Stop::finished) {
    job.note(fitted.stop == Stop::work_limit ? "work_limit" : job.stop_code(),
             "The search was cut short. The tests are valid for the model that it had found.");
  }
  inference.procedure = plan.steps
                            ? describe_steps(plan, static_cast<int>(fitted.terms.size()) - kept)
                            : describe_choice(options, fitted.criterion);
  return fitted.terms;
}

struct Parts {
  const Design& whole;
  const Design& selecting;
  const Design& testing;
  /// Of the testing part. Without it, that part's own residuals serve.
  std::optional<Noise> noise = {};
};

/// Tests `model`, and returns the noise that the tests used.
Noise conclude(const Parts& parts, const Subset& model, const Plan& plan, Inference& inference,
               Job& job) {
  Job finish({}, job.threads());  // A model that was found is tested even after an interrupt.
  const bool firth = plan.selection.firth;
  PlainTests tests = test_plainly(
      parts.testing, model, {parts.noise, plan.level, firth, needs_jackknife(parts.whole)}, finish);
  const PlainTests earlier = test_plainly(parts.selecting, model, {.firth = firth}, finish);
  for (std::size_t i = 0; i < model.size(); ++i) {
    TermTest& test = tests.findings[i].test;
    if (std::isnan(test.p_one_sided)) continue;
    const bool agrees = (earlier.findings[i].test.estimate < 0) == (test.estimate < 0);
    test.p_one_sided = agrees ? test.p_value / 2 : 1 - test.p_value / 2;
  }
  if (plan.naive) {
    const auto given = plan.sigma ? std::optional(Noise{*plan.sigma}) : std::nullopt;
    const PlainTests naive = test_plainly(parts.whole, model, {given, 0, firth}, finish);
    for (std::size_t i = 0; i < model.size(); ++i)
      tests.findings[i].test.p_naive_invalid = naive.findings[i].test.p_value;
  }
  if (tests.separated) {
    job.note("separated_test_rows",
             "The model predicts some of the test rows without error, so the estimates are "
             "Firth's, and the tests are rough.");
  }
  inference.target = "final";
  publish(parts.whole, model, tests.findings, inference, job);
  return tests.noise;
}

}  // namespace

Inference infer_by_splitting(const Design& design, const Plan& plan, Job& job) {
  std::mt19937_64 random = division_stream(plan);
  const auto [selecting, testing] = split_rows(design, plan.selection_share, random, job.threads());
  Inference inference;
  inference.route = "split";
  const bool jackknife = needs_jackknife(design);
  inference.exact = !design.is_binomial() && !jackknife;
  inference.selected_on = selecting.observations();
  inference.tested_on = testing.observations();
  for (int row = 0; row < selecting.rows(); ++row)
    inference.selection_rows.push_back(selecting.frame().rows[row]);
  Subset model;
  try {
    model = select_on(selecting, plan, inference, job);
  } catch (const InputError& error) {
    throw InputError(concat("Selecting on ", selecting.observations(), " of the ",
                            inference.selected_on + inference.tested_on,
                            " rows, to test on the others: ", error.what()));
  }
  Parts parts{design, selecting, testing};
  const bool knows_sigma = plan.sigma && !jackknife;
  if (knows_sigma) parts.noise = Noise{*plan.sigma};
  const Noise noise = conclude(parts, model, plan, inference, job);
  if (knows_sigma) {
    inference.sigma = {plan.sigma, "given"};
  } else if (noise.df > 0) {
    inference.sigma = {noise.sigma, "selected_model", noise.df};
  }
  return inference;
}

Inference infer_by_randomizing(const Design& design, const Plan& plan, Job& job) {
  if (design.groups() != nullptr) {
    throw InputError(concat(job.option("route", "randomize"), " needs independent rows. With ",
                            job.option("groups"), ", use ", job.option("route", "split"), "."));
  }
  Inference inference;
  inference.route = "randomize";
  inference.sigma = find_sigma(design, nullptr, plan, job);
  inference.exact = plan.sigma.has_value();
  Noise noise = noise_of(inference.sigma);
  // With w drawn like the errors, y + gamma w and y - w / gamma are independent.
  const double gamma = std::sqrt(1 / plan.selection_share - 1);
  std::vector<double> selecting_values = design.read(design.columns());
  std::vector<double> testing_values = selecting_values;
  std::mt19937_64 random = division_stream(plan);
  boost::random::normal_distribution<double> normal;
  for (int row = 0; row < design.rows(); ++row) {
    const double draw =
        normal(random) * noise.sigma / (design.root_weight(row) * std::sqrt(design.weight_unit()));
    selecting_values[row] += gamma * draw;
    testing_values[row] -= draw / gamma;
  }
  Design selecting = design;
  Design testing = design;
  selecting.replace_response(selecting_values);
  testing.replace_response(testing_values);
  Plan noisy = plan;
  if (plan.selection.sigma) *noisy.selection.sigma /= std::sqrt(plan.selection_share);
  const Subset model = select_on(selecting, noisy, inference, job);
  noise.sigma /= std::sqrt(1 - plan.selection_share);
  conclude({design, selecting, testing, noise}, model, plan, inference, job);
  return inference;
}

}  // namespace varsieve::selective
