#include "data/levels.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {
namespace {

/// One level of the factor being built.
struct Level {
  std::string name;
  std::size_t rows = 0;
  /// The levels of the text column that it stands for.
  std::vector<std::size_t> sources;
};

void check_level_count(const Dataset& data, const Column& column, std::size_t count,
                       const Job& job) {
  if (count <= limits::levels) return;
  throw InputError(concat(data.source.empty() ? "Column " : printable(data.source) + ", column ",
                          quote(column.name), " has more than ", limits::levels,
                          " different values, the limit for a factor. Group them, or pass ",
                          job.option("ignore", column.name), "."));
}

bool is_upper(char byte) {
  return byte >= 'A' && byte <= 'Z';
}

bool is_lower(char byte) {
  return byte >= 'a' && byte <= 'z';
}

/// Runs of letters. Anything outside ASCII counts as a letter.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char byte : text) {
    if (is_upper(byte) || is_lower(byte) || static_cast<unsigned char>(byte) >= 0x80) {
      words.back() += byte;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

/// Whether the capitals in `word` can only be a matter of style, as in yes, Yes and YES. They can
/// be more in short symbols (Co, CO; mPa, MPa) and in genotypes, whose letters come in pairs.
bool case_is_style(const std::string& word) {
  constexpr auto short_words =
      std::to_array<std::string_view>({"no", "ok", "ja", "si", "of", "to", "in", "on", "or"});
  constexpr std::size_t longest_symbol = 4;  // MBps; McDonald is a word.
  const std::string lower = Unicode::ascii_lower_case(word);
  const std::size_t letters = Unicode::code_points(word);
  if (letters <= 2) return std::count(short_words.begin(), short_words.end(), lower) > 0;
  const bool inner_capital = std::any_of(word.begin() + 1, word.end(), is_upper) &&
                             std::any_of(word.begin(), word.end(), is_lower);
  if (inner_capital && letters <= longest_symbol) return false;
  for (std::size_t i = 1; i < lower.size(); i += 2) {
    if (lower[i] != lower[i - 1]) return true;
  }
  return lower.size() % 2 == 1 && lower.back() != lower.front();
}

bool is_respelling(std::string_view a, std::string_view b) {
  const std::vector<std::string> first = words_of(a);
  const std::vector<std::string> second = words_of(b);
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](const std::string& x, const std::string& y) {
                      return x == y || (case_is_style(x) && case_is_style(y));
                    });
}

[[noreturn]] void refuse_case(const Dataset& data, const Column& column, const Level& usual,
                              const Level& other, const Job& job) {
  std::size_t row = 0;
  while (column[row] != static_cast<double>(other.sources.front())) ++row;
  throw InputError(concat(data.locate(row, column), ": ", quote(other.name), " differs from ",
                          quote(usual.name), " only in letter case. Pass ",
                          job.option("level_case", "keep"), " if they are different levels, or ",
                          job.option("level_case", "merge"), " if they are one."));
}

/// The levels in use, in groups that differ only in letter case. Spellings that Unicode holds to be
/// the same text are one level already.
std::map<std::string, std::vector<Level>> group_by_case(const Dataset& data, const Column& column,
                                                        const Job& job) {
  const std::vector<std::size_t> rows = count_levels(column);
  std::map<std::string, Level> spellings;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string_view text = trimmed(column.levels[i]);
    if (rows[i] == 0 || is_missing_mark(text)) continue;
    Level& level = spellings[job.unicode().compose(text)];
    level.rows += rows[i];
    level.sources.push_back(i);
  }
  std::map<std::string, std::vector<Level>> groups;
  for (auto& [name, level] : spellings) {
    level.name = name;
    groups[job.unicode().fold(name)].push_back(std::move(level));
    check_level_count(data, column, groups.size(), job);
  }
  return groups;
}

std::vector<Level> merge_spellings(const Dataset& data, const Column& column, LevelCase level_case,
                                   Job& job) {
  std::vector<Level> levels;
  std::vector<std::string> merges;
  for (auto& [folded, group] : group_by_case(data, column, job)) {
    if (level_case == LevelCase::keep) {
      levels.insert(levels.end(), group.begin(), group.end());
      continue;
    }
    std::stable_sort(group.begin(), group.end(),
                     [](const Level& a, const Level& b) { return a.rows > b.rows; });
    Level& usual = levels.emplace_back(group.front());
    for (const Level& other : std::span(group).subspan(1)) {
      if (level_case == LevelCase::automatic && !is_respelling(usual.name, other.name)) {
        refuse_case(data, column, usual, other, job);
      }
      usual.sources.insert(usual.sources.end(), other.sources.begin(), other.sources.end());
      merges.push_back(concat(quote(other.name), " as ", quote(usual.name)));
    }
  }
  check_level_count(data, column, levels.size(), job);
  if (!merges.empty()) {
    job.note("levels_merged",
             concat("In column ", quote(column.name), ", read ", in_words(merges), ". Pass ",
                    job.option("level_case", "keep"), " to keep them apart."));
  }
  return levels;
}

void note_lookalikes(const Column& column, const std::string& a, const std::string& b, Job& job) {
  job.note("levels_alike", concat("In column ", quote(column.name), ", ", quote(a), " and ",
                                  quote(b), " are separate levels, although they look alike."));
}

/// What is left of a level without what a reader would overlook: letter case, Unicode form,
/// full-width letters, spaces of any kind and a final period.
std::string skeleton(std::string_view level, const Job& job) {
  constexpr auto blanks = std::to_array<std::string_view>(
      {" ", "\t", "\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"});
  std::string plain;
  while (!level.empty()) {
    if (consume_any(level, blanks)) continue;
    if (const std::string_view wide = level.substr(0, 3);
        wide.size() == 3 && wide >= "！" && wide <= "～") {
      // U+FF01 to U+FF5E follow the order of ASCII, and span two values of their middle byte.
      plain += static_cast<char>(' ' + (wide[1] & 1) * 64 + (wide[2] & 63));
      level.remove_prefix(3);
    } else {
      plain += level.front();
      level.remove_prefix(1);
    }
  }
  if (plain.ends_with('.')) plain.pop_back();
  return job.unicode().fold(plain);
}

void note_first_lookalikes(const Column& factor, LevelCase level_case, Job& job) {
  if (level_case == LevelCase::keep) return;
  std::map<std::string, const std::string*> seen;
  for (const std::string& level : factor.levels) {
    const auto [entry, is_new] = seen.try_emplace(skeleton(level, job), &level);
    if (!is_new) return note_lookalikes(factor, *entry->second, level, job);
  }
}

void sort_levels(const Column& column, std::vector<Level>& levels, Job& job) {
  std::sort(levels.begin(), levels.end(),
            [](const Level& a, const Level& b) { return a.name < b.name; });
  const auto value = [](const Level& level) { return parse_numeral(level.name); };
  if (!std::all_of(levels.begin(), levels.end(), value)) return;
  std::stable_sort(levels.begin(), levels.end(),
                   [&](const Level& a, const Level& b) { return value(a) < value(b); });
  // As codes, 1.1 and 1.10 may well differ, so equal values are not merged.
  const auto twin =
      std::adjacent_find(levels.begin(), levels.end(),
                         [&](const Level& a, const Level& b) { return value(a) == value(b); });
  if (twin != levels.end()) note_lookalikes(column, twin[0].name, twin[1].name, job);
}

}  // namespace

std::vector<std::size_t> count_levels(const Column& column) {
  if (!column.tallies.empty()) return column.tallies;
  std::vector<std::size_t> rows(column.levels.size());
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (std::isnan(column[row])) continue;
    assert(column[row] >= 0 && column[row] < static_cast<double>(rows.size()));
    ++rows[static_cast<std::size_t>(column[row])];
  }
  return rows;
}

Column recode(const Column& column, const std::vector<double>& values) {
  std::vector<double> cells(column.rows, not_a_number);
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (!std::isnan(column[row])) cells[row] = values[static_cast<std::size_t>(column[row])];
  }
  return Column::numbers(column.name, std::move(cells));
}

Column factor_of_text(const Dataset& data, const Column& column, LevelCase level_case, Job& job) {
  std::vector<Level> levels = merge_spellings(data, column, level_case, job);
  sort_levels(column, levels, job);
  std::vector<double> codes(column.levels.size(), not_a_number);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const std::size_t source : levels[i].sources) codes[source] = static_cast<double>(i);
  }
  Column factor = recode(column, codes);
  factor.kind = Column::Kind::factor;
  for (Level& level : levels) factor.levels.push_back(std::move(level.name));
  note_first_lookalikes(factor, level_case, job);
  return factor;
}

Column factor_of_numbers(const Dataset& data, const Column& column, const Job& job) {
  std::set<double> distinct;
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (!std::isnan(column[row])) distinct.insert(column[row]);
    check_level_count(data, column, distinct.size(), job);
  }
  const std::vector<double> values(distinct.begin(), distinct.end());
  std::vector<double> codes(column.rows, not_a_number);
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (std::isnan(column[row])) continue;
    const auto level = std::lower_bound(values.begin(), values.end(), column[row]);
    codes[row] = static_cast<double>(level - values.begin());
  }
  Column factor = Column::numbers(column.name, std::move(codes));
  factor.kind = Column::Kind::factor;
  for (const double value : values) factor.levels.push_back(shortest(value));
  return factor;
}

Column checked_factor(const Dataset& data, const Column& factor, LevelCase level_case, Job& job) {
  const std::vector<std::size_t> rows = count_levels(factor);
  check_level_count(data, factor, rows.size() - std::count(rows.begin(), rows.end(), 0), job);
  note_first_lookalikes(factor, level_case, job);
  return factor;
}

LevelMatcher::LevelMatcher(const std::vector<std::string>& levels, const Unicode& unicode)
    : unicode_(unicode) {
  for (int level = 0; level < std::ssize(levels); ++level) {
    exact_.emplace(levels[level], level);
    loose_.emplace(key(levels[level]), level);
  }
}

std::optional<int> LevelMatcher::find(const std::string& text) const {
  if (const auto found = exact_.find(text); found != exact_.end()) return found->second;
  const std::string wanted = key(text);
  return loose_.count(wanted) == 1 ? std::optional(loose_.find(wanted)->second) : std::nullopt;
}

std::string LevelMatcher::key(const std::string& text) const {
  for (const auto parse : {parse_numeral, parse_truth, parse_iso_date}) {
    if (const std::optional<double> number = parse(text)) return shortest(*number);
  }
  return unicode_.fold(text);
}

}  // namespace varsieve
