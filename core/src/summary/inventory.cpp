#include "summary/inventory.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "data/sample.hpp"
#include "data/text_column.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::pooling {

void Inventory::add(double value) {
  const auto place = std::ranges::lower_bound(values, value);
  if (place == values.end() || *place != value) values.insert(place, value);
  if (values.size() > most_values) values.erase(values.begin() + 1);
}

void Inventory::merge(const Inventory& other) {
  for (const double value : other.values) add(value);
  std::unordered_map<std::string, std::size_t> places;
  for (const std::string& level : levels) places.emplace(level, places.size());
  for (std::size_t i = 0; i < other.levels.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(other.levels[i], levels.size());
    if (is_new) levels.push_back(other.levels[i]);
    amounts.resize(levels.size());
    amounts[place->second] += other.amounts[i];
  }
}

void Inventory::sort_levels() {
  std::map<std::string, double> sorted;
  for (std::size_t i = 0; i < levels.size(); ++i) sorted[levels[i]] = amounts[i];
  *this = {};
  for (const auto& [level, amount] : sorted) {
    levels.push_back(level);
    amounts.push_back(amount);
  }
}

bool Profile::is_unlisted() const {
  return spellings > limits::levels;
}

bool Profile::looks_like_identifier() const {
  return kind == Kind::text && is_identifier(spellings, filled);
}

bool Profile::may_be_useless() const {
  if (has_levels()) return uncoded || spellings <= 1 || looks_like_identifier();
  return seen.values.empty() || is_constant({seen.values.front(), seen.values.back()});
}

void Profile::merge(const Profile& other, bool categorical) {
  // A few names that all differ may well be the first rows of a factor.
  constexpr double fewest_names = 100;
  const bool unlisted = is_unlisted() || other.is_unlisted();
  // Libraries that infer a factor's levels sort them, whichever of them a chunk has.
  const bool sorted =
      std::ranges::is_sorted(seen.levels) && std::ranges::is_sorted(other.seen.levels);
  if (kind == Kind::empty || other.kind == Kind::text) kind = other.kind;
  filled += other.filled;
  missing += other.missing;
  seen.merge(other.seen);
  if (sorted && kind == Kind::factor) seen.sort_levels();
  if (!seen.values.empty()) seen.values = {seen.values.front(), seen.values.back()};
  const auto in_use = std::ranges::count_if(seen.amounts, [](double rows) { return rows > 0; });
  spellings = unlisted ? spellings + other.spellings : static_cast<double>(in_use);
  if (is_unlisted()) seen = {};
  uncoded = uncoded || other.uncoded || is_unlisted() ||
            (!categorical && spellings >= fewest_names && looks_like_identifier());
}

}  // namespace varsieve::pooling
