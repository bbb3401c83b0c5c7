#include "varsieve/summary.hpp"

#include <algorithm>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "data/chunks.hpp"
#include "summary/contents.hpp"
#include "summary/requirements.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// The options that decide what a summary holds, by name and as text.
std::vector<std::pair<std::string, std::string>> recipe_of(SummaryOptions options) {
  std::vector<std::pair<std::string, std::string>> recipe;
  for (const OptionSpec& spec : OptionSet(options).specs()) {
    if (is_among(spec.name, {"seed", "threads"})) continue;
    const Value& value = spec.default_value;
    using enum OptionSpec::Type;
    recipe.emplace_back(spec.name, spec.type == flag      ? concat(value.flag() ? 1 : 0)
                                   : spec.type == integer ? concat(value.integer())
                                                          : join(value.texts(), "\n"));
  }
  return recipe;
}

void check_same_recipe(const SummaryOptions& one, const SummaryOptions& other, const Job& job) {
  const auto recipe = recipe_of(one);
  const auto differing = std::ranges::mismatch(recipe, recipe_of(other)).in1;
  if (differing == recipe.end()) return;
  throw InputError(concat("The summaries were made with different values of ",
                          job.option(differing->first), ", so they cannot be merged."));
}

}  // namespace

SummaryOptions SummaryOptions::serving(const Options& options) {
  const bool has_folds = options.criterion == "cv";
  return {options, has_folds ? options.folds : 1, has_folds ? options.repeats : 1};
}

Summary::Summary(const SummaryOptions& options, const Context& context)
    : contents_(std::make_shared<pooling::Contents>()) {
  SummaryOptions given = options;
  OptionSet(contents_->options).assign(OptionSet(given).values(), context.option_style);
  if (static_cast<double>(options.folds) * options.repeats > limits::resamples)
    throw RowsNeeded(concat("A summary keeps at most ", limits::resamples, " folds apart."));
}

pooling::Contents& Summary::own_contents() {
  if (contents_.use_count() > 1) contents_ = std::make_shared<pooling::Contents>(*contents_);
  return *contents_;
}

void Summary::add(const Dataset& chunk, const Context& context,
                  std::optional<std::size_t> first_row) {
  Job job(context, options().selection.threads);
  const ColumnIndex checked(chunk, job);
  const std::size_t first = first_row.value_or(rows());
  if (!contents_->profiles.empty()) {
    const Dataset ordered = with_columns(chunk, columns());
    return own_contents().merge(pooling::digest_chunk(ordered, *contents_, first, job), job);
  }
  pooling::Contents fresh{options()};
  if (fresh.options.selection.y.empty() && chunk.response)
    fresh.options.selection.y = {*chunk.response};
  fresh.adopt_columns(names_of(chunk), job);
  fresh.merge(pooling::digest_chunk(chunk, fresh, first, job), job);
  own_contents() = std::move(fresh);
}

void Summary::merge(const Summary& other, const Context& context) {
  if (other.contents_->profiles.empty()) return;
  Job job(context, options().selection.threads);
  SummaryOptions own = options();
  if (own.selection.y.empty()) own.selection.y = other.options().selection.y;
  check_same_recipe(own, other.options(), job);
  if (contents_->profiles.empty()) {
    contents_ = other.contents_;
  } else {
    own_contents().merge(*other.contents_, job);
  }
}

std::size_t Summary::rows() const {
  return static_cast<std::size_t>(contents_->rows);
}

std::size_t Summary::rows_used() const {
  return contents_->rows_used();
}

std::vector<std::string> Summary::columns() const {
  return contents_->names();
}

const SummaryOptions& Summary::options() const {
  return contents_->options;
}

void Summary::check_serves(const Options& options, const Context& context) const {
  pooling::check_serves(*contents_, options, Job(context, 1));
}

}  // namespace varsieve
