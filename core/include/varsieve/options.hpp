#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/limits.hpp"
#include "varsieve/option_rules.hpp"

namespace varsieve {

/// The methods that a verb has.
std::vector<std::string> method_names(std::string_view verb);
std::vector<std::string> criterion_names();

/// The options of every verb. `describe` documents each one, and says which verbs it is for.
struct Options {
  std::vector<std::string> y = {};
  std::string method = "auto";
  std::string criterion = "auto";
  std::string family = "auto";
  std::optional<std::string> event = {};
  bool firth = false;
  std::string preset = "none";

  std::vector<std::string> keep = {};
  std::vector<std::string> ignore = {};
  std::vector<std::string> categorical = {};
  std::vector<std::string> log = {};
  std::optional<std::string> weights = {};
  bool frequency_weights = false;
  std::string level_case = "auto";
  bool interactions = false;
  std::vector<std::string> interaction = {};
  bool squares = false;
  std::vector<std::string> square = {};
  bool split_three_levels = false;
  std::optional<int> prescreen = {};
  std::string heredity = "none";

  int min_size = 0;
  std::optional<int> max_size = {};
  bool all_sizes = false;
  int top = 5;
  double proof_work = 3;

  std::optional<double> penalty = {};
  double ebic_gamma = 1;
  std::optional<double> hgic_penalty = {};
  std::optional<double> hgic_charge = {};
  std::optional<double> sigma = {};
  std::vector<double> alpha_in = {};
  std::vector<double> alpha_out = {};
  bool along_path = false;
  std::string empty_model = "auto";

  std::vector<double> lambdas = {};
  std::vector<double> deltas = {};
  std::optional<int> grid_size = {};
  std::optional<double> grid_ratio = {};
  bool knots = false;
  bool standardize = true;
  double l1_ratio = 1;
  std::optional<double> concavity = {};
  std::vector<std::string> penalty_factor = {};
  std::vector<double> penalty_factors = {};

  std::string coefficients = "auto";
  std::vector<double> gammas = {};
  std::string gamma_unit = "auto";
  std::optional<int> permutations = {};
  bool li_lin = false;
  std::optional<int> leading = {};
  double active_rate = 0.1;
  std::vector<double> multipliers = {};
  double drop_below = 1;

  std::optional<int> items = {};
  bool maximize = false;
  std::optional<std::string> start = {};
  std::optional<int> starts = {};
  std::string neighbourhood = "auto";
  std::optional<int> moves = {};
  std::string improvement = "steepest";
  std::optional<int> tenure = {};
  bool aspiration = true;
  std::string cooling = "geometric";
  std::optional<double> temperature = {};
  std::optional<double> cooling_rate = {};
  std::optional<int> stages = {};
  std::vector<double> stage_lengths = {};
  std::optional<int> population = {};
  std::optional<int> generations = {};
  std::string parents = "auto";
  std::string crossover = "auto";
  std::optional<double> mutation = {};
  std::optional<int> elite = {};

  std::string resample = "cv";
  int folds = 10;
  int repeats = 1;
  std::optional<std::string> groups = {};
  double test_share = 1;
  std::string cv_rule = "min";

  int seed = 1;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    const std::string_view verb = field.verb();
    if (verb == "optimize") {
      describe_objective(field);
    } else {
      describe_model(field);
      describe_terms(field);
      describe_paths(field);
    }
    if (verb == "select") {
      describe_ranking(field);
      describe_choice_on_paths(field);
      describe_resampling(field);
    }
    if (verb != "path") describe_stochastic(field);
    describe_running(field);
  }

 private:
  void describe_model(auto& field) {
    const bool selects = field.verb() == "select";
    field.group("Model");
    field("y", y,
          selects ? "The response column. Several responses share one set of terms."
                  : "The response column.");
    field("method", method, OneOf(method_names(field.verb())),
          selects ? "How to search. auto is exact search within a few seconds' work."
                  : "Which path to follow. auto is the lasso.");
    field("family", family, OneOf{"auto", "gaussian", "binomial"},
          "gaussian is least squares, and binomial is logistic. auto is binomial for a response "
          "with two values.");
    field("event", event,
          "The response's value whose probability a logistic model gives. If unset, the larger "
          "number, or the one that reads as yes.");
    field("max_size", max_size, AtLeast{0},
          selects
              ? "The most terms in a model, kept ones included. Set automatically for wide data."
              : "End the path before it has more terms than this.");
    if (!selects) return;
    field("criterion", criterion, OneOf(criterion_names()),
          "How to rank models. auto is BIC, EBIC when there are few rows for the terms, mAIC for "
          "dantzig, and HGIC2 for several responses.");
    field("firth", firth,
          "Report Firth's logistic coefficients, which are finite under separation.");
    field("preset", preset, OneOf{"none", "screening", "textbook"},
          "screening sets the classical tuning rules for two-level experiments, and textbook those "
          "of the stochastic searches.");
  }

  void describe_terms(auto& field) {
    field.group("Terms");
    field("keep", keep, "A term that every model holds.");
    field("ignore", ignore, "A column or term to leave out.");
    field("categorical", categorical, "A column whose values are the levels of a factor.");
    field("log", log, "A column, or the response, to replace by its natural logarithm.");
    field("weights", weights,
          "The column of precision weights, or in a logistic model of multipliers of the deviance. "
          "Rows of weight zero are absent.");
    field("frequency_weights", frequency_weights,
          "Each weight is a whole number of identical rows, and counts towards n.");
    field("level_case", level_case, OneOf{"auto", "merge", "keep"},
          "Levels that differ only in letter case. auto merges respellings of a word, and stops "
          "where case may matter.");
    field("interactions", interactions, "Add the product of every pair of columns, named A:B.");
    field("interaction", interaction, "A product of two columns to add, written A:B.");
    field("squares", squares, "Add the square of every numeric column, named A^2.");
    field("square", square, "A numeric column whose square to add.");
    field("split_three_levels", split_three_levels,
          "Split each numeric column with three values into a linear and a quadratic part, A.L and "
          "A.Q.");
    if (field.verb() == "select") {
      field(
          "prescreen", prescreen, AtLeast{1},
          "Choose among only so many terms: those that, one at a time, explain the response best.");
    }
  }

  void describe_paths(auto& field) {
    field.group("Paths");
    field("lambdas", lambdas, AtLeast{0}, "The penalties at which to fit, in any order.");
    field("deltas", deltas, AtLeast{0}, "The Dantzig bounds on |X'r| at which to fit.");
    field("grid_size", grid_size, Between{1, limits::grid},
          "The points of an automatic grid. If unset, 100 penalties or 101 bounds; lar and the "
          "dantzig path give knots.");
    field("grid_ratio", grid_ratio, Between{1e-12, 1},
          "The least penalty over the largest. If unset, 0.001 with more rows than columns, and "
          "otherwise 0.01, or 0.05 for scad and mcp.");
    field("knots", knots, "Follow the lasso exactly, from knot to knot.");
    field("standardize", standardize, "Scale each column to variance 1 for the penalty.");
    field("l1_ratio", l1_ratio, Between{1e-4, 1},
          "Below 1, the rest of the penalty is a ridge: the elastic net.");
    field("concavity", concavity, AtLeast{1}, "The parameter a of scad (3.7 if unset) or mcp (3).");
    field("penalty_factor", penalty_factor,
          "NAME=X multiplies one term's penalty by X, which may be 0 or inf.");
    field("penalty_factors", penalty_factors,
          "Such a factor for every predictor, in the order of the table.");
  }

  void describe_ranking(auto& field) {
    field.group("Models to compare");
    field("heredity", heredity, OneOf{"none", "weak", "strong"},
          "Whether a product or square needs one (weak) or all (strong) of its columns in the "
          "model.");
    field("min_size", min_size, AtLeast{0}, "The fewest terms in a model.");
    field("empty_model", empty_model, OneOf{"auto", "compete", "last"},
          "With last, the empty model wins only if the method proposes no other. auto is last "
          "under the screening preset.");
    field("all_sizes", all_sizes, "Also report the best model of every size.");
    field("top", top, Between{1, limits::top}, "How many of the best models to list.");
    field("proof_work", proof_work, AtLeast{0},
          "About how many seconds' work the method auto spends on a proof. Work is counted, not "
          "timed, so the result repeats.");

    field.group("Criteria and tests");
    field("penalty", penalty, AtLeast{0},
          "The charge for each coefficient under GIC. If unset, log(log n) log p, and at least 2.");
    field("ebic_gamma", ebic_gamma, AtLeast{0}, "The weight of EBIC's charge for the search.");
    field("hgic_penalty", hgic_penalty, AtLeast{0},
          "HGIC's graphical lasso penalty on the residual correlations of q responses. If unset, "
          "the root of log(q)/n, and more once q passes 1.5 n.");
    field("hgic_charge", hgic_charge, AtLeast{0},
          "HGIC's charge for each column of a model. If unset, 1.5 times what the best useless "
          "column gains by chance.");
    field("sigma", sigma, AtLeast{0},
          "The standard deviation of the errors, for Cp. Estimated from the full model if unset.");
    field("alpha_in", alpha_in, Between{0, 1},
          "Add terms by partial F or likelihood-ratio tests at this level. The criterion chooses "
          "among several.");
    field("alpha_out", alpha_out, Between{0, 1},
          "Drop terms by partial F or likelihood-ratio tests at this level. The criterion chooses "
          "among several.");
    field("along_path", along_path,
          "With F tests, choose among all models on the way, not just the final ones.");
  }

  void describe_choice_on_paths(auto& field) {
    field.group("Choosing from a path");
    field("coefficients", coefficients, OneOf{"auto", "refit", "penalized"},
          "Which fits to compare and report. auto is penalized under cv, except for dantzig, and "
          "otherwise the unpenalised refit.");
    field("gammas", gammas, AtLeast{0},
          "Thresholds on Dantzig coefficients. If unset, 0.10 to 0.95 in steps of 0.05.");
    field("gamma_unit", gamma_unit, OneOf{"auto", "absolute", "delta", "largest"},
          "What gammas multiply: 1, the largest delta over n, or the largest coefficient at the "
          "path's end. auto is absolute if gammas are given, and otherwise delta.");
    field("permutations", permutations, Between{0, limits::resamples},
          "A dantzig model must beat 90% of so many reruns on permuted responses. If unset, 399 "
          "when the criterion is auto.");
    field("li_lin", li_lin,
          "For scad, use Li and Lin's procedure: a stepwise screen, then a penalty chosen by GCV.");
    field("leading", leading,
          "Li and Lin: estimate the error variance from so many screened terms or, if negative, "
          "all but so many.");
    field("active_rate", active_rate, Between{0, 1},
          "Li and Lin: the share of factors thought active, which sets leading if that is unset.");
    field("multipliers", multipliers, AtLeast{0},
          "Li and Lin: the penalties, in standard errors. If unset, 2 to 4 in steps of 0.25.");
    field("drop_below", drop_below, AtLeast{1e-12},
          "Li and Lin: drop a coefficient that falls below this multiple of the penalty.");
  }

  void describe_objective(auto& field) {
    field.group("Objective");
    field("items", items, Between{1, limits::columns}, "How many items there are to choose among.");
    field("maximize", maximize, "Look for the largest value, not the least.");
    field("method", method, OneOf(method_names(field.verb())),
          "How to search. auto is tabu search.");
    field("preset", preset, OneOf{"none", "textbook"},
          "textbook takes the textbook's settings in place of tuned ones.");
    field("min_size", min_size, AtLeast{0}, "The fewest items in a subset.");
    field("max_size", max_size, AtLeast{0}, "The most items in a subset.");
    field("top", top, Between{1, limits::top}, "How many of the best subsets to list.");
    field("start", start, "Where the first start begins: a 0 or a 1 for each item, as in 0110.");
  }

  void describe_stochastic(auto& field) {
    field.group("Stochastic search");
    field("starts", starts, Between{1, limits::resamples},
          "Independent searches. If unset, they go on until ten agree or about half a second's "
          "work is done.");
    field("neighbourhood", neighbourhood,
          OneOf{"auto", "flip1", "flip2", "flip3", "upto2", "upto3", "swap", "flip_swap"},
          "A move flips exactly so many terms, up to so many, or swaps one in for one out. auto is "
          "flip_swap, and ends each start at a local optimum.");
    field("moves", moves, AtLeast{0}, "The most moves in a start of local or tabu search.");
    field("improvement", improvement, OneOf{"steepest", "first"},
          "Local search takes the best move, or the first better one in a random order.");
    field("tenure", tenure, Between{0, limits::columns},
          "Tabu search: for how many moves a flipped term stays as it is. Varies if unset.");
    field("aspiration", aspiration, "Tabu search: allow a barred move that beats the record.");
    field("cooling", cooling, OneOf{"geometric", "log", "inverse"},
          "Annealing: the temperature of stage i is c times rate^(i-1), c/log(i+1) or c/(i+1).");
    field("temperature", temperature, AtLeast{0},
          "Annealing: that c. Tuned to the problem if unset.");
    field("cooling_rate", cooling_rate, Between{0, 1}, "Annealing: that rate.");
    field("stages", stages, Between{1, 10'000'000}, "Annealing: how many temperatures.");
    field("stage_lengths", stage_lengths, Between{1, 1e15},
          "Annealing: the proposals in each stage. The last serves all later stages.");
    field("population", population, Between{2, limits::top},
          "Genetic search: the models in a generation.");
    field("generations", generations, AtLeast{1},
          "Genetic search: how many. If unset, until 15 bring nothing better.");
    field("parents", parents, OneOf{"auto", "tournament", "rank", "rank_uniform"},
          "Genetic search: each parent is the better of two, or is drawn by rank; or one is by "
          "rank and one is any. auto is tournament.");
    field("crossover", crossover, OneOf{"auto", "uniform", "one_point"},
          "Genetic search: how children mix their parents' terms. auto is uniform.");
    field("mutation", mutation, Between{0, 1},
          "Genetic search: each term's chance of flipping. If unset, one over their number.");
    field("elite", elite, AtLeast{0}, "Genetic search: how many of the best live on. 2 if unset.");
  }

  void describe_resampling(auto& field) {
    field.group("Cross-validation");
    field("resample", resample, OneOf{"cv", "loo"},
          "Leave out folds of rows, or one row at a time.");
    field("folds", folds, Between{2, limits::resamples}, "The number of folds.");
    field("repeats", repeats, Between{1, limits::resamples}, "How many times to deal the folds.");
    field("groups", groups,
          "A column, such as the patient, whose rows stay together in folds and in tests.");
    field("test_share", test_share, Between{0, 1},
          "Under loo, the share of the rows that are left out in turn.");
    field("cv_rule", cv_rule, OneOf{"min", "1se"},
          "Take the least error, or the simplest model within one standard error of it.");
  }

  void describe_running(auto& field) {
    field.group("Running");
    field("seed", seed, AtLeast{0},
          "Seeds folds, permutations and stochastic searches. A proved result does not depend on "
          "it.");
    if (field.verb() != "optimize")
      field("threads", threads, Between{1, 1024},
            "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0},
          "Seconds after which to return what has been found so far.");
  }
};

}  // namespace varsieve
