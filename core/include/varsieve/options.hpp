#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "varsieve/limits.hpp"
#include "varsieve/option_rules.hpp"

namespace varsieve {

std::vector<std::string> method_names();
std::vector<std::string> criterion_names();

/// The options of `select`. `describe` documents each one.
struct Options {
  std::vector<std::string> y = {};
  std::string method = "auto";
  std::string criterion = "auto";
  std::string family = "gaussian";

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
  std::string heredity = "none";

  int min_size = 0;
  std::optional<int> max_size = {};
  bool all_sizes = false;
  int top = 5;

  std::optional<double> penalty = {};
  double ebic_gamma = 1;
  std::optional<double> sigma = {};
  std::vector<double> alpha_in = {};
  std::vector<double> alpha_out = {};

  int seed = 1;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    field.group("Model");
    field("y", y, "The response column.");
    field("method", method, OneOf(method_names()),
          "How to search. auto is exact search within a few seconds' work.");
    field("criterion", criterion, OneOf(criterion_names()),
          "How to rank models. auto is BIC, or EBIC when there are few rows for the terms.");
    field("family", family, OneOf{"gaussian"}, "The kind of model: gaussian is least squares.");

    field.group("Terms");
    field("keep", keep, "A term that every model holds.");
    field("ignore", ignore, "A column or term to leave out.");
    field("categorical", categorical, "A column whose values are the levels of a factor.");
    field("log", log, "A column, or the response, to replace by its natural logarithm.");
    field("weights", weights, "The column of precision weights. Rows of weight zero are absent.");
    field("frequency_weights", frequency_weights,
          "Each weight is a whole number of identical rows, and counts towards n.");
    field("level_case", level_case, OneOf{"auto", "merge", "keep"},
          "Levels that differ only in letter case. auto merges respellings of a word, and stops "
          "where case may matter.");
    field("interactions", interactions, "Add the product of every pair of columns, named A:B.");
    field("interaction", interaction, "A product of two columns to add, written A:B.");
    field("squares", squares, "Add the square of every numeric column, named A^2.");
    field("square", square, "A numeric column whose square to add.");
    field("heredity", heredity, OneOf{"none", "weak", "strong"},
          "Whether a product or square needs one (weak) or all (strong) of its columns in the "
          "model.");

    field.group("Models to report");
    field("min_size", min_size, AtLeast{0}, "The fewest terms in a model.");
    field("max_size", max_size, AtLeast{0},
          "The most terms in a model, kept ones included. Set automatically for wide data.");
    field("all_sizes", all_sizes, "Also report the best model of every size.");
    field("top", top, Between{1, limits::top}, "How many of the best models to list.");

    field.group("Criteria and tests");
    field("penalty", penalty, AtLeast{0},
          "The charge for each coefficient under GIC. If unset, log(log n) log p, and at least 2.");
    field("ebic_gamma", ebic_gamma, AtLeast{0}, "The weight of EBIC's charge for the search.");
    field("sigma", sigma, AtLeast{0},
          "The standard deviation of the errors, for Cp. Estimated from the full model if unset.");
    field("alpha_in", alpha_in, Between{0, 1},
          "Add terms by partial F tests at this level. The criterion chooses among several.");
    field("alpha_out", alpha_out, Between{0, 1},
          "Drop terms by partial F tests at this level. The criterion chooses among several.");

    field.group("Running");
    field("seed", seed, AtLeast{0},
          "Seeds the random restarts that look for good models early. A proved result does not "
          "depend on it.");
    field("threads", threads, Between{1, 1024},
          "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0},
          "Seconds after which to return the best model so far.");
  }
};

}  // namespace varsieve
