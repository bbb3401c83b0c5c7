#include "summary/chunk_columns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/text.hpp"
#include "data/levels.hpp"
#include "data/sample.hpp"
#include "varsieve/error.hpp"

namespace varsieve::pooling {
namespace {

/// Each spelling once, without the marks for missing values. Which spellings are one level can be
/// told only at the end.
Column as_spellings(const Column& text) {
  std::unordered_map<std::string_view, double> places;
  std::vector<std::string> levels;
  std::vector<double> codes;
  for (const std::string& level : text.levels) {
    const std::string_view spelling = trimmed(level);
    codes.push_back(not_a_number);
    if (is_missing_mark(spelling)) continue;
    const auto [place, is_new] = places.try_emplace(spelling, levels.size());
    if (is_new) levels.emplace_back(spelling);
    codes.back() = place->second;
  }
  Column column = recode(text, codes);
  column.kind = Column::Kind::text;
  column.levels = std::move(levels);
  return column;
}

class ChunkReader {
 public:
  ChunkReader(const Dataset& chunk, const Contents& earlier, Job& job)
      : chunk_(chunk),
        earlier_(earlier),
        job_(job),
        read_{RowSet(static_cast<int>(chunk.rows())), chunk.columns} {}

  ChunkColumns read() {
    const std::optional<int> weights = earlier_.roles.weights;
    if (weights) read_weights(read_.cells[*weights]);
    for (int j = 0; j < std::ssize(read_.cells); ++j) {
      if (j != weights && is_used(j)) read_.cells[j] = interpret(j);
    }
    read_.extents = read_.rows.extents(read_.cells, job_.threads());
    for (int j = 0; j < std::ssize(read_.cells); ++j) read_.profiles.push_back(profile(j));
    return std::move(read_);
  }

 private:
  bool is_used(int j) const { return earlier_.profiles[j].kind != Profile::Kind::unused; }

  void read_weights(Column& weights) {
    weights = as_numbers(chunk_, weights, job_);
    drop_weightless(chunk_, weights, read_.rows);
    if (!earlier_.options.selection.frequency_weights) return;
    std::vector<double> counts;
    for (std::size_t row = 0; row < weights.rows; ++row) {
      if (!std::isnan(weights[row])) counts.push_back(weights[row]);
    }
    check_frequencies(counts);
  }

  Column interpret(int j) const {
    const Column& column = chunk_.columns[j];
    const Roles::OfColumn& role = earlier_.roles.columns[j];
    const Profile& known = earlier_.profiles[j];
    if (column.kind == Column::Kind::factor) return column;
    if (role.categorical || known.has_levels()) {
      return as_spellings(
          column.kind == Column::Kind::text ? column : factor_of_numbers(chunk_, column, job_));
    }
    std::optional<Column> numbers = numbers_in(column);
    if (numbers) return role.logged ? logarithm(chunk_, *numbers, read_.rows) : *numbers;
    const bool had_numbers = known.kind == Profile::Kind::numbers;
    const bool is_final = role.response || role.logged || column.levels.size() > limits::levels;
    try {
      // A stray cell among numbers is best named while its line is known.
      Job quiet = job_.part();
      if (is_final || had_numbers || !chunk_.lines.empty())
        interpret_text(chunk_, column, LevelCase::keep, quiet);
      if (role.logged || had_numbers) as_numbers(chunk_, column, job_);
    } catch (const InputError& error) {
      if (is_final) throw;
      throw RowsNeeded(error.what());  // With all its rows, the column might count as a factor.
    }
    return as_spellings(column);
  }

  Profile profile(int j) const {
    Profile profile{earlier_.profiles[j].name};
    if (!is_used(j)) return profile;
    const Column& cells = read_.cells[j];
    const Extent& extent = read_.extents[j];
    profile.missing = read_.rows.size() - static_cast<double>(extent.count);
    profile.kind = Profile::Kind::empty;
    if (cells.kind != Column::Kind::numeric) {
      const std::vector<std::size_t> counts = count_levels(cells);
      profile.filled = std::accumulate(counts.begin(), counts.end(), 0.0);
      profile.spellings = static_cast<double>(std::ssize(counts) - std::ranges::count(counts, 0U));
      if (profile.filled == 0) return profile;
      profile.kind = cells.kind == Column::Kind::text ? Profile::Kind::text : Profile::Kind::factor;
      profile.seen = {.levels = cells.levels, .amounts = {counts.begin(), counts.end()}};
    } else if (extent.count > 0) {
      if (std::isinf(extent.least) || std::isinf(extent.most))
        require_finite(chunk_, cells, read_.rows);
      profile.kind = Profile::Kind::numbers;
      profile.filled = static_cast<double>(extent.count);
      profile.seen.values = {extent.least, extent.most};
    }
    return profile;
  }

  const Dataset& chunk_;
  const Contents& earlier_;
  Job& job_;
  ChunkColumns read_;
};

}  // namespace

ChunkColumns read_chunk(const Dataset& chunk, const Contents& earlier, Job& job) {
  return ChunkReader(chunk, earlier, job).read();
}

}  // namespace varsieve::pooling
