#include "summary/contents.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::pooling {
namespace {

using enum Profile::Kind;

std::vector<Roles::Pair> list_pairs(const Roles& roles, const Options& options) {
  std::vector<int> offered;
  for (int j = 0; j < std::ssize(roles.columns); ++j) {
    if (roles.is_predictor(j) && !roles.columns[j].ignored) offered.push_back(j);
  }
  std::set<Roles::Pair> pairs(roles.products.begin(), roles.products.end());
  for (auto a = offered.begin(); a != offered.end(); ++a) {
    if (options.squares) pairs.emplace(*a, *a);
    for (auto b = a + 1; options.interactions && b != offered.end(); ++b) pairs.emplace(*a, *b);
    if (pairs.size() > 2 * limits::summary_columns)
      throw RowsNeeded("There are too many products for a summary.");
  }
  for (const Roles::Pair& pair : roles.ignored_products) pairs.erase(pair);
  return {pairs.begin(), pairs.end()};
}

/// The rows of all `strata`, in one coding.
Stratum pool(const Contents& contents, const std::vector<const Stratum*>& strata, Job& job) {
  Stratum whole{strata[0]->coding};
  for (const Stratum* stratum : std::span(strata).subspan(1)) whole.coding.merge(stratum->coding);
  for (std::size_t j = 0; j < contents.profiles.size(); ++j) {
    if (contents.profiles[j].uncoded) whole.coding.inventories[j] = {};
    const std::vector<double>& values = whole.coding.inventories[j].values;
    if (values.size() < 2 || std::isnormal(whole.coding.scale(static_cast<int>(j)))) continue;
    throw InputError(concat("The values of ", quote(contents.profiles[j].name),
                            " are too large or too small to compute with. Change their units."));
  }
  const Features features(whole.coding, contents.pairs);
  check_size(contents, features);
  whole.parts.resize(contents.parts());
  for (const Stratum* stratum : strata) {
    const std::vector<Blend> blends = Features(stratum->coding, contents.pairs).express(features);
    const double scale = std::sqrt(stratum->coding.weight_unit / whole.coding.weight_unit);
    const bool is_worth_threads = std::pow(features.count(), 3) * contents.parts() > 1e7;
    parallel_for(whole.parts.size(), is_worth_threads ? job.threads() : 1, [&](std::size_t part) {
      Digest digest = reblend(stratum->parts[part], blends, scale);
      if (stratum == strata[0]) {
        whole.parts[part] = std::move(digest);
      } else {
        whole.parts[part].absorb(std::move(digest));
      }
    });
  }
  return whole;
}

}  // namespace

int Contents::rows_used() const {
  int count = 0;
  for (const auto& [gaps, stratum] : strata) {
    for (int fold = 0; fold < options.folds; ++fold) count += stratum.parts[fold].rows;
  }
  return count;
}

std::vector<std::string> Contents::names() const {
  std::vector<std::string> all(profiles.size());
  std::ranges::transform(profiles, all.begin(), &Profile::name);
  return all;
}

void Contents::adopt_columns(const std::vector<std::string>& names, const Job& job) {
  Dataset header;
  for (const std::string& name : names) header.columns.push_back({name});
  roles = assign_roles(header, ColumnIndex(header, job), options.selection, job);
  pairs = list_pairs(roles, options.selection);
  profiles.clear();
  for (const std::string& name : names) {
    const Roles::OfColumn& role = roles.columns[profiles.size()];
    profiles.push_back({name, role.ignored && !role.multiplied ? unused : empty});
  }
}

bool Contents::needs_value(const Profile& profile, int column) const {
  const bool is_factor = roles.columns[column].categorical && profile.spellings > 1;
  return !roles.is_predictor(column) || is_factor || !profile.may_be_useless();
}

std::vector<Profile> Contents::profiles_with(const Contents& other, const Job& job) const {
  if (names() != other.names())
    throw InputError("The summaries are of tables with different columns.");
  std::vector<Profile> merged = profiles;
  for (std::size_t j = 0; j < merged.size(); ++j) {
    const Profile& more = other.profiles[j];
    if ((merged[j].kind == numbers && more.has_levels()) ||
        (merged[j].has_levels() && more.kind == numbers)) {
      throw RowsNeeded(concat("Column ", quote(more.name),
                              " holds numbers in some chunks and text in others. Correct it, or "
                              "pass ",
                              job.option("categorical", more.name), "."));
    }
    merged[j].merge(more, roles.columns[j].categorical);
  }
  return merged;
}

void Contents::merge(const Contents& other, Job& job) {
  Contents whole{options, profiles_with(other, job), roles, pairs};
  whole.rows = rows + other.rows;
  whole.weightless_rows = weightless_rows + other.weightless_rows;
  std::map<Gaps, std::vector<const Stratum*>> groups;
  double observations = 0;
  for (const Contents* source : {static_cast<const Contents*>(this), &other}) {
    for (const auto& [gaps, stratum] : source->strata) {
      const auto is_needed = [&](int j) { return needs_value(whole.profiles[j], j); };
      if (std::ranges::any_of(gaps, is_needed)) continue;
      groups[gaps].push_back(&stratum);
      for (int fold = 0; fold < options.folds; ++fold)
        observations += stratum.parts[fold].observations;
    }
  }
  if (std::max(whole.rows, observations) > limits::rows)
    throw InputError(concat("There are more than ", limits::rows, " rows, which is the limit."));
  std::vector<Gaps> patterns;
  patterns.reserve(groups.size());
  for (const auto& [gaps, members] : groups) patterns.push_back(gaps);
  check_strata(whole, patterns, job);
  for (const auto& [gaps, members] : groups) whole.strata[gaps] = pool(whole, members, job);
  *this = std::move(whole);
}

Stratum Contents::pooled(Job& job) const {
  std::vector<const Stratum*> all;
  for (const auto& [gaps, stratum] : strata) all.push_back(&stratum);
  return pool(*this, all, job);
}

void check_size(const Contents& contents, const Features& features) {
  const double cells = std::pow(features.count(), 2) * contents.parts();
  if (cells <= limits::summary_cells) return;
  throw RowsNeeded(concat(count_of(contents.parts(), "fold"), " of ", features.count(),
                          " expanded columns would make a summary of ", fixed(cells / 0x1p27, 1),
                          " GiB; the limit is ", limits::summary_cells >> 27, " GiB."));
}

void check_strata(const Contents& contents, const std::vector<Gaps>& strata, const Job& job) {
  constexpr std::size_t most_strata = 64;
  if (strata.size() <= most_strata) return;
  std::set<std::string> names;
  for (const Gaps& gaps : strata) {
    for (const int j : gaps) names.insert(quote(contents.profiles[j].name));
  }
  throw RowsNeeded(concat(in_words(std::vector(names.begin(), names.end())),
                          " have explained nothing so far, and have gaps in too many patterns for "
                          "a summary. Fill the gaps, or pass ",
                          job.option("ignore"), " for each."));
}

}  // namespace varsieve::pooling
