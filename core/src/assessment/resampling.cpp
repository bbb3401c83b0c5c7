#include "assessment/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "data/column_index.hpp"
#include "data/text_column.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

constexpr double usual_test_share = 0.25;

/// A column's numbers, or the codes of its texts, in the design's rows.
std::vector<double> read_labels(const Design& design, const Dataset& data, const std::string& name,
                                std::string_view purpose, Job& job) {
  const Column& column = data.columns[ColumnIndex(data, job).require(name, purpose)];
  const Column cells = column.kind == Column::Kind::numeric
                           ? column
                           : as_factor(data, column, LevelCase::automatic, job);
  std::vector<double> labels(design.rows());
  for (int i = 0; i < design.rows(); ++i) {
    const int row = design.table_row(i);
    if (std::isnan(labels[i] = cells[row])) {
      throw InputError(
          concat(data.locate(row, column), ": the cell is empty, but is needed ", purpose, "."));
    }
  }
  return labels;
}

/// Each label's place among the distinct ones.
std::vector<int> ranks_of(const std::vector<double>& labels) {
  std::map<double, int> places;
  for (const double label : labels) places[label];
  for (int next = 0; auto& [label, place] : places) place = next++;
  std::vector<int> ranks(labels.size());
  std::ranges::transform(labels, ranks.begin(), [&](double label) { return places[label]; });
  return ranks;
}

/// A group goes by its last row.
void stratify(Units& units, std::vector<int> ranks, bool is_number, bool by_class) {
  constexpr int most_values = 20;
  constexpr std::int64_t bins = 5;
  const int values = std::ranges::max(ranks) + 1;
  const std::vector<int> classes = units.strata;
  for (std::size_t row = 0; row < ranks.size(); ++row) {
    if (is_number && values > most_values)
      ranks[row] = static_cast<int>(ranks[row] * bins / values);
    const int unit = units.of_row[row];
    units.strata[unit] = ranks[row] + (by_class ? classes[unit] * values : 0);
  }
}

std::vector<int> as_draws(const std::vector<double>& cells, const std::string& name) {
  const auto is_count = [&](double cell) {
    return cell >= 0 && cell <= static_cast<double>(cells.size()) && cell == std::trunc(cell);
  };
  if (std::ranges::all_of(cells, is_count) && std::ranges::max(cells) > 0)
    return {cells.begin(), cells.end()};
  throw InputError(
      concat("For the bootstrap, ", quote(name), " must count how often each row is drawn."));
}

std::vector<int> as_folds(const std::vector<double>& cells, const std::string& name) {
  std::vector<int> folds = ranks_of(cells);
  if (std::ranges::max(folds) > 0) return folds;
  throw InputError(concat(quote(name), " puts every row in one fold, which leaves none to fit."));
}

Round make_round(std::vector<int> fold_of_row, int folds) {
  Round round{std::vector<std::vector<int>>(folds), std::move(fold_of_row)};
  for (int row = 0; int& fold : round.fold_of_row) {
    if (fold < 0) fold = folds;
    if (fold < folds) round.held[fold].push_back(row);
    ++row;
  }
  return round;
}

}  // namespace

std::vector<int> Round::counts(int fold) const {
  if (!copies.empty()) return copies;
  std::vector<int> counts(fold_of_row.size(), 1);
  for (const int row : held[fold]) counts[row] = 0;
  return counts;
}

void check_resampling(const AssessmentOptions& options, bool has_test, OptionStyle style) {
  const AssessmentOptions plain;
  const std::string& kind = options.resample;
  const bool has_own = !options.fold_column.empty();
  const auto require = [&](bool given, std::string_view option, bool met) {
    if (!given || (met && !has_test)) return;
    throw InputError(concat(spell_option(style, option), " has no effect with ",
                            has_test ? "a test table"
                            : has_own && option != "fold_column"
                                ? spell_option(style, "fold_column")
                                : spell_option(style, "resample", kind),
                            "."));
  };
  require(kind != plain.resample && kind != "holdout", "resample", true);
  require(options.folds != plain.folds, "folds", kind == "cv" && !has_own);
  require(options.repeats > 1, "repeats", kind != "loo" && !has_own);
  require(options.test_share.has_value(), "test_share", kind == "holdout" || kind == "loo");
  require(options.strata.has_value(), "strata", kind != "loo" && !has_own);
  require(has_own, "fold_column", kind == "cv" || kind == "bootstrap");
  require(options.threshold != plain.threshold, "threshold", kind == "halves");
}

Resampling::Resampling(const Design& design, const Dataset& data, const AssessmentOptions& options,
                       Job& job)
    : options_(options), units_(design) {
  const std::string& kind = options.resample;
  const bool bootstrap = kind == "bootstrap";
  repeats_ = options.repeats.value_or(bootstrap ? 200 : kind == "halves" ? 50 : 1);
  for (const std::string& name : options.fold_column) {
    const std::vector<double> cells = read_labels(design, data, name, "to resample by", job);
    given_.push_back(bootstrap ? as_draws(cells, name) : as_folds(cells, name));
    repeats_ = static_cast<int>(given_.size());
  }
  if (options.strata) {
    const Column& column =
        data.columns[ColumnIndex(data, job).require(*options.strata, "to stratify by")];
    stratify(units_, ranks_of(read_labels(design, data, *options.strata, "to stratify by", job)),
             column.kind == Column::Kind::numeric, !bootstrap);
  } else if (bootstrap) {
    std::ranges::fill(units_.strata, 0);  // The number of events varies between samples too.
  }
  if (kind == "holdout") {
    const auto held =
        static_cast<int>(units_.count() * options.test_share.value_or(usual_test_share));
    units_.require_enough_to_fit(units_.count() - held);
    if (held < 2) {
      throw InputError(concat("That share of ", count_of(units_.count(), units_.noun),
                              " holds too few out. Raise ", job.option("test_share"), "."));
    }
  } else if (!bootstrap && given_.empty()) {
    folds_.emplace(units_,
                   Options{.resample = kind,
                           .folds = kind == "halves" ? 2 : options.folds,
                           .test_share = options.test_share.value_or(1),
                           .seed = options.selection.seed},
                   job);
  }
}

/// Evenly spaced turns are held out, so every stratum gives its share.
std::vector<int> Resampling::hold_out(int repeat) const {
  std::mt19937_64 random = random_for(options_.selection.seed, repeat);
  const std::vector<int> turns = units_.turns(random);
  const double share = options_.test_share.value_or(usual_test_share);
  std::vector<int> folds = units_.of_row;
  for (int& fold : folds)
    fold = std::floor((turns[fold] + 1) * share) > std::floor(turns[fold] * share) ? 0 : -1;
  return folds;
}

std::vector<int> Resampling::draw(int repeat) const {
  std::mt19937_64 random = random_for(options_.selection.seed, repeat);
  std::map<int, std::vector<int>> strata;
  for (int unit = 0; unit < units_.count(); ++unit) strata[units_.strata[unit]].push_back(unit);
  std::vector<int> drawn(units_.count());
  for (const auto& [stratum, members] : strata) {
    for (std::size_t i = 0; i < members.size(); ++i) ++drawn[members[random() % members.size()]];
  }
  std::vector<int> copies = units_.of_row;
  for (int& count : copies) count = drawn[count];
  return copies;
}

Round Resampling::round(int repeat) const {
  if (folds_) return make_round(folds_->deal(repeat), folds_->count());
  if (options_.resample == "holdout") return make_round(hold_out(repeat), 1);
  if (options_.resample == "cv")
    return make_round(given_[repeat], std::ranges::max(given_[repeat]) + 1);
  std::vector<int> copies = given_.empty() ? draw(repeat) : given_[repeat];
  Round round = make_round(copies, 1);  // Fold 0 is the rows with no copies.
  round.copies = std::move(copies);
  return round;
}

}  // namespace varsieve
