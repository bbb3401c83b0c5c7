#include <algorithm>
#include <cmath>
#include <set>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "summary/contents.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace pooling {
namespace {

constexpr const char* summary_format = "varsieve-summary";
constexpr int summary_version = 1;
const std::vector<std::string> kind_names{"unused", "empty", "numbers", "text", "factor"};

void expect(bool met, std::string_view otherwise) {
  if (!met) throw InputError(std::string(otherwise));
}

std::vector<double> read_finite(const Value& saved) {
  std::vector<double> numbers = saved.numbers();
  expect(std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }),
         "a number is missing or infinite.");
  return numbers;
}

int read_count(const Value& saved) {
  const std::int64_t count = saved.integer();
  expect(count >= 0 && count <= std::int64_t{limits::rows}, "a count is out of range.");
  return static_cast<int>(count);
}

Record write(const Inventory& inventory) {
  return {
      {"values", inventory.values}, {"levels", inventory.levels}, {"amounts", inventory.amounts}};
}

Inventory read_inventory(const Value& saved) {
  Inventory inventory{read_finite(saved["values"]), saved["levels"].texts(),
                      read_finite(saved["amounts"])};
  const std::set<std::string> distinct(inventory.levels.begin(), inventory.levels.end());
  expect(inventory.levels.size() == inventory.amounts.size() &&
             distinct.size() == inventory.levels.size() &&
             std::ranges::all_of(inventory.amounts, [](double amount) { return amount >= 0; }) &&
             std::ranges::is_sorted(inventory.values) &&
             inventory.values.size() <= Inventory::most_values &&
             (inventory.values.empty() || inventory.levels.empty()),
         "a column's values or levels are inconsistent.");
  return inventory;
}

Record write(const Profile& profile) {
  return {{"name", profile.name},        {"kind", kind_names[static_cast<int>(profile.kind)]},
          {"seen", write(profile.seen)}, {"filled", profile.filled},
          {"missing", profile.missing},  {"spellings", profile.spellings},
          {"uncoded", profile.uncoded}};
}

void read_profile(const Value& saved, Profile& profile) {
  const auto kind = std::ranges::find(kind_names, saved["kind"].text());
  expect(kind != kind_names.end(), "a column is of no known kind.");
  profile.kind = static_cast<Profile::Kind>(kind - kind_names.begin());
  profile.seen = read_inventory(saved["seen"]);
  profile.filled = read_count(saved["filled"]);
  profile.missing = read_count(saved["missing"]);
  profile.spellings = read_count(saved["spellings"]);
  profile.uncoded = saved["uncoded"].flag();
  const auto in_use = std::ranges::count_if(profile.seen.amounts, [](double n) { return n >= 1; });
  expect(profile.is_unlisted() ? profile.uncoded && profile.has_levels()
                               : profile.spellings == static_cast<double>(in_use) &&
                                     profile.has_levels() == (in_use > 0),
         "a column's levels are inconsistent.");
}

Record write(const Digest& digest) {
  std::vector<double> triangle;
  for (int j = 0; j < digest.factor.cols(); ++j)
    triangle.insert(triangle.end(), digest.factor.col(j), digest.factor.col(j) + j + 1);
  return {{"rows", digest.rows},
          {"observations", digest.observations},
          {"triangle", std::move(triangle)}};
}

Digest read_digest(const Value& saved, int size) {
  const std::vector<double> triangle = read_finite(saved["triangle"]);
  expect(std::ssize(triangle) == size * (size + 1) / 2, "a triangle is of the wrong size.");
  Digest digest{Matrix(size, size), read_count(saved["rows"]), read_count(saved["observations"])};
  expect(digest.observations >= digest.rows && (digest.rows > 0) == (triangle[0] != 0),
         "a fold's counts are inconsistent.");
  for (int j = 0; j < size; ++j)
    std::copy_n(&triangle[j * (j + 1) / 2], j + 1, digest.factor.col(j));
  return digest;
}

List write_each(const auto& items) {
  List saved;
  for (const auto& item : items) saved.emplace_back(write(item));
  return saved;
}

void check_is_among(const Inventory& inventory, const Profile& profile, bool may_be_empty) {
  const std::set<std::string> known(profile.seen.levels.begin(), profile.seen.levels.end());
  const auto is_known = [&](const std::string& level) { return known.contains(level); };
  expect(std::ranges::all_of(inventory.levels, is_known) &&
             (inventory.values.empty() ? may_be_empty || !inventory.levels.empty()
                                       : profile.kind == Profile::Kind::numbers),
         "a column's values or levels are inconsistent.");
}

void read_stratum(const Value& saved, Contents& contents) {
  Gaps gaps;
  for (const Value& column : saved["gaps"].items()) {
    const int j = gaps.emplace_back(read_count(column));
    expect(j < std::ssize(contents.profiles) && !contents.needs_value(contents.profiles[j], j),
           "a gap is in the wrong column.");
  }
  Coding coding{{}, read_finite(saved["origins"]), saved["weight_unit"].number()};
  for (const Value& inventory : saved["columns"].items())
    coding.inventories.push_back(read_inventory(inventory));
  const List parts = saved["parts"].items();
  expect(coding.inventories.size() == contents.profiles.size() &&
             coding.origins.size() == contents.profiles.size() &&
             std::ssize(parts) == contents.parts() && coding.weight_unit > 0 &&
             std::isfinite(coding.weight_unit),
         "its parts do not match its columns and folds.");
  for (int j = 0; j < std::ssize(contents.profiles); ++j) {
    const Profile& profile = contents.profiles[j];
    check_is_among(coding.inventories[j], profile,
                   profile.kind == Profile::Kind::unused || profile.uncoded ||
                       j == contents.roles.weights || std::ranges::count(gaps, j) > 0);
  }
  const int size = Features(coding, contents.pairs).count();
  Stratum& stratum = contents.strata[gaps] = {std::move(coding)};
  for (const Value& part : parts) stratum.parts.push_back(read_digest(part, size));
}

void read_rows(const Value& saved, Contents& contents) {
  const List profiles = saved["columns"].items();
  if (profiles.empty()) return;
  std::vector<std::string> names;
  names.reserve(profiles.size());
  for (const Value& profile : profiles) names.push_back(profile["name"].text());
  contents.adopt_columns(names, Job({}, 1));
  for (std::size_t j = 0; j < names.size(); ++j) read_profile(profiles[j], contents.profiles[j]);
  contents.rows = read_count(saved["rows"]);
  contents.weightless_rows = read_count(saved["weightless_rows"]);
  double observations = 0;
  for (const Value& stratum : saved["strata"].items()) read_stratum(stratum, contents);
  for (const auto& [gaps, stratum] : contents.strata) {
    for (const Digest& part : stratum.parts) observations += part.observations;
  }
  expect(observations <= 1.0 * limits::rows * contents.options.repeats &&
             contents.rows_used() + contents.weightless_rows <= contents.rows,
         "its counts of rows are inconsistent.");
}

}  // namespace
}  // namespace pooling

Value Summary::to_value() const {
  SummaryOptions recipe = options();
  recipe.selection.threads.reset();
  List strata;
  for (const auto& [gaps, stratum] : contents_->strata) {
    strata.emplace_back(Record{{"gaps", List(gaps.begin(), gaps.end())},
                               {"columns", pooling::write_each(stratum.coding.inventories)},
                               {"origins", stratum.coding.origins},
                               {"weight_unit", stratum.coding.weight_unit},
                               {"parts", pooling::write_each(stratum.parts)}});
  }
  return Record{{"format", pooling::summary_format},
                {"version", pooling::summary_version},
                {"options", OptionSet(recipe).values()},
                {"rows", rows()},
                {"rows_used", rows_used()},
                {"weightless_rows", contents_->weightless_rows},
                {"columns", pooling::write_each(contents_->profiles)},
                {"strata", std::move(strata)}};
}

Summary Summary::from_value(const Value& saved, std::optional<int> threads) {
  try {
    pooling::expect(saved["format"].text() == pooling::summary_format, "it is of another kind.");
    pooling::expect(saved["version"].integer() == pooling::summary_version,
                    "it is from another release.");
    SummaryOptions options;
    OptionSet(options).assign(saved["options"].record(), OptionStyle::keyword);
    options.selection.threads = threads;
    Summary summary(options);
    pooling::read_rows(saved, *summary.contents_);
    return summary;
  } catch (const InputError& error) {
    throw InputError(concat("This is not a usable summary: ", error.what()));
  }
}

}  // namespace varsieve
