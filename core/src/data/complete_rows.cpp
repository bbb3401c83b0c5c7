#include "data/complete_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "data/levels.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// With fewer, no term can be fitted and leave a residual.
constexpr int fewest_rows = 3;

/// A column with missing values.
struct Gaps {
  const Column* cells;
  int count;
  bool can_be_ignored;
};

std::vector<Gaps> find_gaps(const Sample& sample, const std::optional<Column>& weights) {
  const RowSet& rows = sample.frame.rows;
  std::vector<Gaps> gaps;
  const auto check = [&](const Column& cells, const Extent& extent, bool is_predictor) {
    const int missing = rows.size() - static_cast<int>(extent.count);
    if (missing > 0) gaps.push_back({&cells, missing, is_predictor});
  };
  for (int v = 0; v < std::ssize(sample.extents); ++v) {
    check(sample.frame.cells[v], sample.extents[v], v >= sample.frame.responses);
  }
  if (weights) check(*weights, rows.extents({*weights}, 1)[0], false);
  std::stable_sort(gaps.begin(), gaps.end(), [](Gaps a, Gaps b) { return a.count > b.count; });
  return gaps;
}

std::string describe(const std::vector<Gaps>& gaps) {
  std::vector<std::pair<std::string, int>> counts;
  counts.reserve(gaps.size());
  for (const Gaps& gap : gaps) counts.emplace_back(gap.cells->name, gap.count);
  return describe_gaps(counts);
}

/// Which columns to ignore, and how many rows that would leave.
std::string remedy(const std::vector<Gaps>& gaps, const RowSet& rows, const Job& job) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> named;
  std::vector<const Column*> remaining;
  for (const Gaps& gap : gaps) {
    if (gap.can_be_ignored && named.size() < most_named) {
      named.push_back(gap.cells->name);
    } else {
      remaining.push_back(gap.cells);
    }
  }
  int usable = 0;
  int gained = 0;
  for (int i = 0; i < rows.size(); ++i) {
    const auto missing = [&](const Column* cells) { return std::isnan((*cells)[rows[i]]); };
    if (std::any_of(remaining.begin(), remaining.end(), missing)) continue;
    ++usable;
    gained += std::any_of(gaps.begin(), gaps.end(), [&](Gaps gap) { return missing(gap.cells); });
  }
  if (gained == 0) return "";
  const std::string option = job.option("ignore", named[0]);
  if (named.size() == 1) return concat(" Pass ", option, " to use ", usable, ".");
  std::transform(named.begin(), named.end(), named.begin(), quote);
  return concat(" Ignore ", in_words(named), " to use ", usable, ".");
}

bool drop_incomplete(Sample& sample, const std::optional<Column>& weights, Job& job) {
  RowSet& rows = sample.frame.rows;
  const int before = rows.size();
  const std::vector<Gaps> gaps = find_gaps(sample, weights);
  std::string account;
  if (!gaps.empty()) {
    account = concat(" ", describe(gaps), remedy(gaps, rows, job));
    rows.remove_if([&](int row) {
      return std::any_of(gaps.begin(), gaps.end(),
                         [&](Gaps gap) { return std::isnan((*gap.cells)[row]); });
    });
    job.note("missing_rows", concat("Using ", rows.size(), " of ", before, " rows.", account));
  }
  require_enough_rows(rows.size(), account);
  return !gaps.empty();
}

/// Sets a factor's shares, and removes and returns the levels that have no rows. With `keeps_two`,
/// a factor that is left with one level stays as it is.
std::vector<std::string> settle_factor(Sample& sample, int v, bool keeps_two) {
  Variable& factor = sample.frame.variables[v];
  Column& cells = sample.frame.cells[v];
  const RowSet& rows = sample.frame.rows;
  std::vector<double> totals(factor.levels.size());
  for (int i = 0; i < rows.size(); ++i) {
    totals[static_cast<int>(cells[rows[i]])] += sample.weights.empty() ? 1 : sample.weights[i];
  }
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  const auto present =
      std::count_if(totals.begin(), totals.end(), [](double weight) { return weight > 0; });
  std::vector<std::string> vanished;
  std::vector<double> new_code;
  factor.shares.clear();
  for (std::string& level : std::exchange(factor.levels, {})) {
    const double weight = totals[new_code.size()];
    const bool stays = weight > 0 || (keeps_two && present == 1);
    new_code.push_back(static_cast<double>(stays ? std::ssize(factor.levels) : present));
    if (stays) factor.shares.push_back(weight / total);
    (stays ? factor.levels : vanished).push_back(std::move(level));
  }
  if (!vanished.empty()) cells = recode(cells, new_code);
  return vanished;
}

std::vector<std::string> settle_factors(Sample& sample, bool keeps_two) {
  std::vector<std::string> vanished;
  for (int v = 0; v < std::ssize(sample.frame.variables); ++v) {
    if (!sample.frame.variables[v].is_factor()) continue;
    for (const std::string& level : settle_factor(sample, v, keeps_two)) {
      vanished.push_back(quote(concat(sample.frame.variables[v].column, "=", level)));
    }
  }
  return vanished;
}

}  // namespace

std::string describe_gaps(const std::vector<std::pair<std::string, int>>& gaps) {
  std::vector<std::string> parts;
  parts.reserve(gaps.size());
  for (const auto& [name, count] : gaps) parts.push_back(concat(quote(name), " in ", count));
  return concat("Values are missing from ", in_words(parts), ".");
}

void require_enough_rows(int rows, std::string_view account) {
  if (rows >= fewest_rows) return;
  throw InputError(concat("The table has ", count_of(rows, "usable row"),
                          ", and choosing a model takes at least ", fewest_rows, ".", account));
}

void settle_levels(Sample& sample) {
  settle_factors(sample, true);
}

bool keep_complete_rows(Sample& sample, const std::optional<Column>& weights, Job& job) {
  const bool lost_rows = drop_incomplete(sample, weights, job);
  for (int i = 0; weights && i < sample.frame.rows.size(); ++i) {
    sample.weights.push_back((*weights)[sample.frame.rows[i]]);
  }
  const std::vector<std::string> vanished = settle_factors(sample, false);
  if (!vanished.empty()) {
    job.note("vanished_levels", concat("No rows are left for ", in_words(vanished), "."));
  }
  return lost_rows || !vanished.empty();
}

}  // namespace varsieve
