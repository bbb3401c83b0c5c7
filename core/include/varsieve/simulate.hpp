#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "varsieve/design.hpp"
#include "varsieve/options.hpp"
#include "varsieve/shard.hpp"

namespace varsieve {

namespace limits {
/// Of a simulation study. All pairs of so many factors are within the limit on parameters.
inline constexpr int replicates = 1'000'000;
inline constexpr int interacting_factors = 63;
inline constexpr int scenarios = 10'000;
}  // namespace limits

struct StudyOptions {
  std::vector<double> factors = {};
  std::vector<double> active_rate = {};
  std::vector<double> effect_mean = {};
  std::vector<double> runs = {};
  std::vector<std::string> ignore = {};

  bool main_effects_only = false;
  std::vector<double> interaction_rates = {};
  double effect_sd = 2;
  double inactive_sd = 1;
  double error_sd = 1;
  std::vector<std::string> effect = {};

  std::vector<std::string> method = {};
  std::string preset = "none";
  std::string criterion = "auto";
  std::string heredity = "none";
  std::optional<int> max_size = {};

  int replicates = 1000;
  int first_replicate = 1;
  int seed = 1;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    describe_truth(field);
    field.group("Methods");
    field("method", method,
          "A method of select, r2 or group, with any options of its own, as in \"tabu "
          "heredity=weak\". If unset, stepwise, lasso and group.");
    field("preset", preset, OneOf{"none", "screening"},
          "screening sets the classical tuning rules for two-level experiments.");
    field("criterion", criterion, OneOf(criterion_names()), "As in select, for every method.");
    field("heredity", heredity, OneOf{"none", "weak", "strong"}, "As in select, for every method.");
    field("max_size", max_size, AtLeast{0}, "As in select, for every method.");

    field.group("Running");
    field("replicates", replicates, Between{0, limits::replicates},
          "Simulated experiments in each scenario.");
    field("first_replicate", first_replicate, Between{1, limits::replicates},
          "The number of the first, for a study that is split into parts.");
    field("seed", seed, AtLeast{0}, "Seeds the designs and the draws.");
    field("threads", threads, Between{1, 1024},
          "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0},
          "Seconds after which to report the replicates finished so far.");
  }

 private:
  void describe_truth(auto& field) {
    constexpr double largest = 1e12;
    field.group("Scenarios: every combination of these");
    field("factors", factors, Between{2, limits::factors}, "Numbers of factors.");
    field("active_rate", active_rate, Between{0, 1},
          "Chances that a main effect is active. 0.1 if unset.");
    field("effect_mean", effect_mean, Between{0, largest},
          "Mean sizes of an active coefficient. 12 if unset.");
    field("runs", runs, Between{4, limits::runs},
          "Runs of the one-stage design. If unset, 32, 58 or 94 for 10, 15 or 20 factors, and "
          "otherwise as many as group screening takes on average.");

    field.group("The truth");
    field("ignore", ignore, "A column of the given design that is no factor.");
    field("main_effects_only", main_effects_only, "Leave interactions out of truth and analysis.");
    field("interaction_rates", interaction_rates, Between{0, 1},
          "Chances that an interaction with no, one or two active parents is active. 0.005, 0.125 "
          "and 0.25 if unset.");
    field("effect_sd", effect_sd, Between{0, largest},
          "The standard deviation of the size of an active coefficient.");
    field("inactive_sd", inactive_sd, Between{0, largest},
          "The standard deviation of an inactive coefficient.");
    field("error_sd", error_sd, Between{0, largest}, "The standard deviation of the errors.");
    field("effect", effect, "An active effect, as x1=10 or x1:x2=-5, in place of random ones.");
  }
};

struct StudyInputs {
  /// The runs for the one-stage methods, in place of a generated design.
  Dataset design = {};
  /// States that `checkpoint` was given earlier. Their replicates are not run again.
  List saved = {};
  /// Given the state of the study every few seconds and at the end, on the calling thread.
  std::function<void(const Value&)> checkpoint = {};
  /// The part of the replicates to run.
  Shard shard = {};
  /// States whose replicates are not run again, but are not taken in either.
  List elsewhere = {};
};

struct Study {
  /// A mean over replicates, and its standard error.
  struct Mean {
    double value = 0;
    double se = 0;
  };

  struct Measures {
    /// The share of active effects that are selected; 1 if none is active.
    Mean sensitivity;
    /// The share of selected effects that are inactive; 0 if none is selected.
    Mean fdr;
    /// The share of inactive effects that are selected.
    Mean type1;
    /// How many more effects are selected than are active.
    Mean size_error;
    Mean exact_recovery;
  };

  struct Outcome {
    std::string method;
    int replicates = 0;
    Measures overall = {};
    Measures main_effects = {};
    Measures interactions = {};
    Mean runs = {};
    /// The share of replicates whose model was proved best.
    double proved = 0;
  };

  struct Scenario {
    int factors = 0;
    double active_rate = 0;
    double effect_mean = 0;
    /// Of the one-stage design.
    int runs = 0;
    double expected_active = 0;
    /// One more than that, rounded up.
    int k = 0;
    /// One for each method that takes part.
    std::vector<Outcome> outcomes = {};
  };

  std::vector<Scenario> scenarios = {};
  bool has_interactions = true;
  /// Whether every replicate that was asked for is in.
  bool finished = true;
  std::vector<Note> notes = {};
};

/// Measures how well methods find the active effects of simulated screening experiments. A
/// replicate depends only on its scenario, the settings, the seed and its number.
Study simulate(const StudyOptions& options, const StudyInputs& inputs = {},
               const Context& context = {});

}  // namespace varsieve
