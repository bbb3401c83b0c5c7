#include "data/chunks.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

class ColumnStack {
 public:
  ColumnStack(bool is_text, std::size_t rows) : is_text_(is_text) { cells_.reserve(rows); }

  void append(const Column& column) {
    std::vector<double> codes;
    codes.reserve(column.levels.size());
    for (const std::string& level : column.levels) codes.push_back(code_of(level));
    for (std::size_t row = 0; row < column.rows; ++row) {
      const double cell = column[row];
      cells_.push_back(!is_text_ || std::isnan(cell) ? cell
                       : codes.empty()               ? code_of(shortest(cell))
                                                     : codes[static_cast<std::size_t>(cell)]);
    }
  }

  Column finish(std::string name) {
    Column column = Column::numbers(std::move(name), std::move(cells_));
    if (is_text_) column.kind = Column::Kind::text;
    column.levels = std::move(levels_);
    return column;
  }

 private:
  double code_of(const std::string& level) {
    const auto [entry, is_new] = codes_.try_emplace(level, levels_.size());
    if (is_new) levels_.push_back(level);
    return entry->second;
  }

  bool is_text_;
  std::vector<double> cells_;
  std::vector<std::string> levels_;
  std::unordered_map<std::string, double> codes_;
};

}  // namespace

std::vector<std::string> names_of(const Dataset& table) {
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &Column::name);
  return names;
}

Dataset with_columns(Dataset chunk, const std::vector<std::string>& names) {
  const auto refuse = [&](std::string_view fault, const std::string& name) {
    throw InputError(concat(chunk.source.empty() ? "This chunk" : printable(chunk.source), fault,
                            quote(name), ", unlike the first. All must have the same columns."));
  };
  auto place = chunk.columns.begin();
  for (const std::string& name : names) {
    const auto found = std::ranges::find(place, chunk.columns.end(), name, &Column::name);
    if (found == chunk.columns.end()) refuse(" has no column ", name);
    std::rotate(place++, found, found + 1);
  }
  if (place != chunk.columns.end()) refuse(" has a column ", place->name);
  return chunk;
}

Dataset stack_chunks(std::vector<Dataset> chunks) {
  if (chunks.size() == 1) return std::move(chunks[0]);
  const std::vector<std::string> names = names_of(chunks[0]);
  std::size_t rows = 0;
  for (Dataset& chunk : chunks) rows += (chunk = with_columns(std::move(chunk), names)).rows();
  std::vector<ColumnStack> stacks;
  for (std::size_t j = 0; j < names.size(); ++j) {
    const auto has_text = [&](const Dataset& chunk) { return !chunk.columns[j].levels.empty(); };
    stacks.emplace_back(std::ranges::any_of(chunks, has_text), rows);
  }
  Dataset whole{.source = chunks[0].source};
  for (Dataset& chunk : chunks) {
    for (std::size_t j = 0; j < names.size(); ++j) stacks[j].append(chunk.columns[j]);
    if (chunk.source !=
        (whole.later_sources.empty() ? whole.source : whole.later_sources.rbegin()->second))
      whole.later_sources[whole.lines.size()] = chunk.source;
    whole.lines.insert(whole.lines.end(), chunk.lines.begin(), chunk.lines.end());
    chunk = {};
  }
  for (std::size_t j = 0; j < names.size(); ++j)
    whole.columns.push_back(stacks[j].finish(names[j]));
  return whole;
}

}  // namespace varsieve
