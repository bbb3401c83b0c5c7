#include "varsieve/summary.hpp"

#include <algorithm>

#include "base/option_set.hpp"
#include "base/option_text.hpp"
#include "base/text.hpp"
#include "data/chunks.hpp"
#include "summary/contents.hpp"
#include "summary/requirements.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

void check_same_recipe(SummaryOptions one, SummaryOptions other, const Job& job) {
  const Record theirs = OptionSet(other).values();
  for (std::size_t i = 0; const auto& [name, value] : OptionSet(one).values()) {
    if (option_text(value) == option_text(theirs[i++].value) || is_among(name, {"seed", "threads"}))
      continue;
    throw InputError(concat("The summaries were made with different values of ", job.option(name),
                            ", so they cannot be merged."));
  }
}

pooling::Contents digest_from(const Dataset& chunk, const pooling::Contents& earlier,
                              std::size_t first_row, Job& job) {
  try {
    return pooling::digest_chunk(chunk, earlier, first_row, job);
  } catch (const RowsNeeded&) {
    throw;
  } catch (const InputError& error) {
    if (first_row == 0 || !chunk.lines.empty()) throw;
    throw InputError(concat("In the chunk after the first ", first_row, " rows: ", error.what()));
  }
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
    return own_contents().merge(digest_from(ordered, *contents_, first, job), job);
  }
  pooling::Contents fresh{options()};
  if (fresh.options.selection.y.empty() && chunk.response)
    fresh.options.selection.y = {*chunk.response};
  fresh.adopt_columns(names_of(chunk), job);
  fresh.merge(digest_from(chunk, fresh, first, job), job);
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
