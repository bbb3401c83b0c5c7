#include "summary/specimen.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/constants.hpp"

namespace varsieve::pooling {
namespace {

/// The cells that a column may have in the rows used, and in any row.
struct Choices {
  std::vector<double> used;
  std::vector<double> all;
};

Choices choose_levels(const Profile& profile, const Inventory& used, Column& column) {
  column.kind = profile.kind == Profile::Kind::text ? Column::Kind::text : Column::Kind::factor;
  column.levels = profile.seen.levels;
  column.tallies.assign(profile.seen.amounts.begin(), profile.seen.amounts.end());
  if (profile.is_unlisted()) {
    column.levels = {"a", "b", "c"};
    column.tallies = {1, 1, 1};
  }
  Choices choices;
  std::unordered_map<std::string_view, double> codes;
  for (std::size_t level = 0; level < column.levels.size(); ++level) {
    codes[column.levels[level]] = static_cast<double>(level);
    if (column.tallies[level] > 0) choices.all.push_back(static_cast<double>(level));
  }
  for (const std::string& level : used.levels) choices.used.push_back(codes.at(level));
  if (profile.uncoded) choices.used = {choices.all[0]};
  return choices;
}

Choices choose_cells(const Contents& contents, const Coding& used, int j, Column& column) {
  const Profile& profile = contents.profiles[j];
  if (j == contents.roles.weights) return {{1}, {not_a_number}};
  if (profile.has_levels()) return choose_levels(profile, used.inventories[j], column);
  Choices choices{used.inventories[j].values, profile.seen.values};
  for (auto* values : {&choices.used, &choices.all}) {
    for (double& value : *values)
      value = contents.roles.columns[j].logged ? std::exp(value) : value;
  }
  if (contents.roles.columns[j].response) choices.all.clear();
  return choices;
}

void append_in_turn(std::vector<double>& cells, const std::vector<double>& values,
                    std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    cells.push_back(values.empty() ? not_a_number : values[i % values.size()]);
}

}  // namespace

Dataset make_specimen(const Contents& contents, const Coding& used) {
  constexpr int rows_to_tell_codes = 64;
  Dataset specimen;
  std::vector<Choices> choices;
  std::size_t complete = std::min(contents.rows_used(), rows_to_tell_codes);
  std::size_t incomplete = 0;
  for (int j = 0; j < std::ssize(contents.profiles); ++j) {
    Column& column = specimen.columns.emplace_back(Column{contents.profiles[j].name});
    choices.push_back(choose_cells(contents, used, j, column));
    complete = std::max(complete, choices[j].used.size());
    incomplete = std::max(incomplete, choices[j].all.size());
  }
  for (std::size_t j = 0; j < choices.size(); ++j) {
    std::vector<double> cells;
    append_in_turn(cells, choices[j].used, complete);
    append_in_turn(cells, choices[j].all, incomplete);
    Column& column = specimen.columns[j];
    Column filled = Column::numbers(column.name, std::move(cells));
    column.cells = filled.cells;
    column.rows = filled.rows;
    column.owner = std::move(filled.owner);
  }
  specimen.lines.assign(specimen.rows(), 0);
  return specimen;
}

}  // namespace varsieve::pooling
