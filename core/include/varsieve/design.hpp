#pragma once

#include <optional>
#include <string>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/option_rules.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

namespace limits {
/// Of a designed experiment.
inline constexpr int factors = 500;
inline constexpr int runs = 4096;
inline constexpr int parameters = 2048;
}  // namespace limits

struct DesignOptions {
  std::optional<int> factors = {};
  std::vector<std::string> factor = {};
  std::vector<std::string> ignore = {};
  std::optional<int> runs = {};
  bool interactions = false;
  std::vector<std::string> interaction = {};
  std::vector<std::string> effect = {};

  std::string optimality = "d";
  std::optional<double> prior_variance = {};
  std::string algorithm = "auto";
  std::optional<int> exchange_size = {};
  bool distinct = false;
  std::optional<int> starts = {};

  int seed = 1;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    field.group("Experiment");
    field("factors", factors, Between{1, limits::factors},
          "How many factors there are. Unless named, they are x1, x2, ..., at -1 and 1.");
    field("factor", factor, "A factor, as NAME or NAME=LOW,HIGH.");
    field("ignore", ignore, "A column of the given runs that is no factor, such as a response.");
    field("runs", runs, Between{2, limits::runs},
          "How many runs, existing ones included. If unset, the least multiple of four that leaves "
          "a degree of freedom for error.");
    field("interactions", interactions, "Estimate the interaction of every pair of factors too.");
    field("interaction", interaction, "An interaction to estimate too, written A:B.");
    field("effect", effect, "An effect, A or A:B, of a list that is the whole model.");

    field.group("Search");
    field("optimality", optimality, OneOf{"d", "bayes", "es2"},
          "d maximises det(X'X). bayes (Bayesian D) and es2 (least mean squared product of two "
          "columns) allow fewer runs than effects.");
    field("prior_variance", prior_variance, Between{1e-3, 1e3},
          "For bayes, the variance of a coefficient over that of the errors. 5 if unset.");
    field("algorithm", algorithm, OneOf{"auto", "orthogonal", "exchange", "coordinate"},
          "auto is an orthogonal design if one fits, k-exchange for candidates or up to 7 factors, "
          "and otherwise coordinate exchange.");
    field("exchange_size", exchange_size, AtLeast{1},
          "The k of k-exchange. If unset it is all runs, which is the modified Fedorov algorithm.");
    field("distinct", distinct, "Use each candidate run at most once.");
    field("starts", starts, Between{1, 100'000},
          "Independent searches. If unset, from 4 to 200, according to the size.");

    field.group("Running");
    field("seed", seed, AtLeast{0}, "Seeds the search and the order of the runs.");
    field("threads", threads, Between{1, 1024},
          "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0},
          "Seconds after which to return what has been found so far.");
  }
};

/// Any of these may be empty.
struct DesignTables {
  /// A row for each factor, under `name` and perhaps `low` and `high`.
  Dataset factors = {};
  /// Runs already made, to which the design adds.
  Dataset existing = {};
  /// The only runs that may be chosen.
  Dataset candidates = {};
};

/// How far a design confuses main effects and interactions, in the model or not.
struct Aliasing {
  struct Correlations {
    /// The kinds of effect, such as "main and interaction".
    std::string between;
    double largest = 0;
    /// Of the absolute values.
    double mean = 0;
  };

  std::vector<Correlations> correlations = {};
  /// Sets of effects that the runs cannot tell apart at all.
  std::vector<std::vector<std::string>> aliases = {};
};

struct ExperimentDesign {
  struct Precision {
    std::string effect;
    /// Of its coefficient on the scale from -1 to 1, if the errors have standard deviation 1.
    double standard_error = 0;
  };

  /// In the factors' own units: any existing runs, and then the new ones in random order.
  Table runs;
  int new_runs = 0;
  std::vector<std::string> factors = {};
  /// The intercept counts.
  int parameters = 0;
  std::string optimality = {};
  std::string algorithm = {};
  /// Of X'X on the scale from -1 to 1, plus the prior's precision for a Bayesian design.
  double log_det = 0;
  /// det(X'X)^(1/parameters) / runs, which is zero if the model is not estimable.
  double d_efficiency = 0;
  std::optional<double> es2 = {};
  /// No design of this size has a better `log_det`, or `es2`. None need reach it.
  double bound = 0;
  /// The efficiency relative to a design that reached the bound.
  double share_of_bound = 0;
  bool proved_best = false;
  int starts = 0;
  int starts_at_best = 0;
  /// Of a regular fraction. A generator reads "E = A:B:C:D".
  std::optional<int> resolution = {};
  std::vector<std::string> generators = {};
  /// Empty if the model is not estimable.
  std::vector<Precision> precision = {};
  Aliasing aliasing = {};
  std::vector<Note> notes = {};
};

/// Chooses the runs of a two-level experiment. Throws `InputError` if no design meets the request.
ExperimentDesign design(const DesignOptions& options, const DesignTables& tables = {},
                        const Context& context = {});

/// A table of runs as CSV. An apostrophe goes before text that a spreadsheet would take for a
/// formula.
std::string to_csv(const Table& runs);

}  // namespace varsieve
