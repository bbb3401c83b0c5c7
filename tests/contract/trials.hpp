#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/simulation.hpp"

namespace varsieve::testing {

/// An awkward table, to be fitted by one family.
struct Trial {
  std::string table;
  bool logistic = false;
  Dataset data;
  /// A numeric predictor.
  std::string column;

  Options options(const std::string& method) const {
    return {.method = method, .family = logistic ? "binomial" : "gaussian", .threads = 1};
  }
};

/// What a verb found, in a form that has no units and no order.
struct Answer {
  std::map<std::string, double> numbers = {};
  /// Whether it rests on how rows were dealt or permuted at random.
  bool deals_rows = false;
  /// Whether it rests on a tie, which the order of the columns breaks.
  bool breaks_tie = false;
};

/// Runs a verb, checks what must hold of any result, and returns its answer.
using Question = std::function<Answer(const Trial&, const Options&)>;

/// Asks on every table, linear and logistic, with every method. The answer must stand when rows or
/// columns are reordered, when units change, and to the bit on more threads.
void hold_to_contract(const Names& methods, const Question& ask,
                      const std::function<Options(Options)>& adjust = std::identity());

/// A column's name, or that of the one it copies.
std::string original_of(const std::string& column);

}  // namespace varsieve::testing
