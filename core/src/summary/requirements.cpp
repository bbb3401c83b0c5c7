#include "summary/requirements.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::pooling {
namespace {

/// Whether the response has had no more than two values, or has text.
bool may_be_binary(const Contents& contents, int response) {
  Inventory values;
  for (const auto& [gaps, stratum] : contents.strata)
    values.merge(stratum.coding.inventories[response]);
  return contents.profiles[response].has_levels() || values.values.size() <= 2;
}

}  // namespace

Options with_recipe(const Contents& contents, Options given, OptionStyle style) {
  const Options& made = contents.options.selection;
  const Options plain;
  if (given.y.empty()) given.y = made.y;
  for (const auto list : {&Options::keep, &Options::ignore, &Options::categorical, &Options::log,
                          &Options::interaction, &Options::square}) {
    for (const std::string& name : made.*list) {
      if (std::ranges::count(given.*list, name) == 0) (given.*list).push_back(name);
    }
  }
  const auto require_same = [&](bool same, std::string_view option) {
    if (same) return;
    throw InputError(concat("The summary was made with another value of ",
                            spell_option(style, option), ". Accumulate the rows again."));
  };
  require_same(!given.weights || given.weights == made.weights, "weights");
  require_same(!given.frequency_weights || made.frequency_weights, "frequency_weights");
  given.weights = made.weights;
  given.frequency_weights = made.frequency_weights;
  given.interactions = given.interactions || made.interactions;
  given.squares = given.squares || made.squares;
  if (given.criterion != "cv" || given.resample != "cv") return given;
  const SummaryOptions& dealt = contents.options;
  require_same(dealt.folds > 1 && (given.folds == plain.folds || given.folds == dealt.folds),
               "folds");
  require_same(given.repeats == plain.repeats || given.repeats == dealt.repeats, "repeats");
  given.folds = dealt.folds;
  given.repeats = dealt.repeats;
  return given;
}

void check_options(const Options& options, const Job& job) {
  const auto refuse = [](bool asked, const std::string& what) {
    if (asked) throw RowsNeeded(concat(what, " needs the rows themselves, not a summary."));
  };
  refuse(options.family == "binomial" || options.event || options.firth, "A logistic model");
  refuse(options.resample == "loo", job.option("resample", "loo"));
  refuse(options.groups.has_value(), job.option("groups"));
  refuse(options.split_three_levels, job.option("split_three_levels"));
}

void check_serves(const Contents& contents, const Options& options, const Job& job) {
  check_options(options, job);
  if (contents.strata.empty() || options.family != "auto" || options.y.size() > 1) return;
  const int response = contents.roles.responses[0];
  if (!contents.roles.columns[response].logged && may_be_binary(contents, response))
    refuse_logistic(contents.profiles[response].name, job);
}

void refuse_logistic(const std::string& response, const Job& job) {
  throw RowsNeeded(concat("The response ", quote(response),
                          " calls for a logistic model, which needs the rows themselves; ",
                          job.option("family", "gaussian"), " fits numbers by least squares."));
}

}  // namespace varsieve::pooling
