#pragma once

#include <optional>
#include <string>
#include <vector>

#include "varsieve/design.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

struct ScreenOptions {
  std::optional<int> factors = {};
  std::vector<std::string> factor = {};
  std::optional<std::string> signs = {};
  std::vector<std::string> noise = {};
  std::optional<int> groups = {};
  std::vector<std::string> group = {};
  bool classical = false;
  std::optional<int> runs = {};
  std::optional<std::string> y = {};

  bool analyse = false;
  std::string method = "auto";
  std::string preset = "none";
  std::optional<double> increment = {};
  std::optional<double> threshold = {};
  std::optional<double> active_rate = {};

  int seed = 1;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    field.group("Planning");
    field("factors", factors, Between{2, limits::factors},
          "How many factors there are. Unless named, they are x1, x2, ..., at -1 and 1.");
    field("factor", factor, "A factor, as NAME or NAME=LOW,HIGH.");
    field("signs", signs,
          "Whether each factor's high level is expected to raise the response: +, - or ? for each, "
          "as in ++-?, or one for all.");
    field("noise", noise, "A noise factor: one that can be set in the experiment, but not in use.");
    field("groups", groups, AtLeast{2}, "How many groups to deal the factors into. 5 if unset.");
    field("group", group, "A factor's group, as NAME=GROUP. Give every factor's, or none.");
    field("classical", classical, "Let stage 1 estimate only the main effects of the groups.");
    field("runs", runs, Between{2, limits::runs},
          "The runs of the stage being planned. If unset, the least multiple of four that serves "
          "in stage 1, and five more than the effects in stage 2.");
    field("y", y, "The name of the response column. y if unset.");

    field.group("Analysis");
    field("analyse", analyse, "Only analyse the results, and plan no further stage.");
    field("method", method,
          "r2, or a method of select and its options, as in \"tabu heredity=weak\". auto is the "
          "default of each stage, chosen by simulation.");
    field("preset", preset, OneOf{"none", "screening"},
          "screening makes auto the rule r2, and sets the classical tuning of other methods.");
    field("increment", increment, Between{0, 100},
          "For r2, the percentage points that an effect must add to R-squared. 99/K if unset.");
    field("threshold", threshold, Between{0, 100},
          "For r2, the percentage of R-squared at which to stop. 100 if unset.");
    field("active_rate", active_rate, Between{0, 1},
          "The share of factors thought active, which sets K. 0.1 if never given.");

    field.group("Running");
    field("seed", seed, AtLeast{0}, "Seeds the groups, the design and the order of the runs.");
    field("threads", threads, Between{1, 1024},
          "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0}, "Seconds after which to stop searching.");
  }
};

/// What the results of one stage show.
struct StageAnalysis {
  int stage = 0;
  std::string method = {};
  /// Effects of groups in stage 1, and of factors in stage 2. Each has its least-squares
  /// coefficient on the scale from -1 to 1, which selection makes too large on average.
  std::vector<Coefficient> selected = {};
  double r_squared = 0;
  /// After stage 1, the factors and the effects that go on.
  std::vector<std::string> carried_factors = {};
  std::vector<std::string> carried_effects = {};
};

struct StagePlan {
  int stage = 0;
  /// In random order: a number, every factor in its own units, and an empty response.
  Table runs = {};
  int effects = 0;
  double d_efficiency = 0;
  /// What the analysis of this stage needs to be given.
  Value saved = {};
};

struct Screening {
  struct Group {
    std::string name;
    bool noise = false;
    std::vector<std::string> factors = {};
  };

  std::vector<Group> groups = {};
  std::optional<StageAnalysis> analysis = {};
  std::optional<StagePlan> plan = {};
  /// Set once the experiment is over: after stage 2, or when nothing goes on to it.
  std::optional<std::vector<std::string>> active = {};
  std::vector<Note> notes = {};
};

/// One step of two-stage group screening. Without a `saved` plan it plans stage 1, and `table` may
/// list the factors, under `name`, `low`, `high`, `sign`, `group`, `role` and `nominal`. With one,
/// it analyses that stage, whose runs and results are `table`, and plans stage 2 if that is next.
Screening screen(const ScreenOptions& options, const Dataset& table = {}, const Value& saved = {},
                 const Context& context = {});

}  // namespace varsieve
