#include "experiments/factors.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "experiments/cells.hpp"
#include "varsieve/design.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Levels this close are the same, since a spreadsheet may have dropped digits.
constexpr double level_rounding = 1e-6;

/// Names may hold equals signs themselves, so only the last can start the levels.
Factor parse_factor(std::string_view text, const Job& job) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0) return Factor::between(text, "", "");
  const std::vector<std::string> levels = split_at(text.substr(equals + 1), ',');
  if (levels.size() == 2) return Factor::between(text.substr(0, equals), levels[0], levels[1]);
  throw InputError(concat("A factor has two levels, as in ", job.option("factor", "heat=150,200"),
                          ", but ", quote(text), " gives ", levels.size(), "."));
}

std::vector<Factor> factors_in_rows(const Dataset& table) {
  if (column_named(table, "name") == nullptr)
    throw InputError(
        "A table of factors needs a column \"name\", and may have \"low\" and \"high\".");
  const auto cells = [&](std::string_view name) {
    const Column* column = column_named(table, name);
    return column != nullptr ? cells_of(*column) : List(table.rows());
  };
  const List names = cells("name");
  const List lows = cells("low");
  const List highs = cells("high");
  std::vector<Factor> factors;
  factors.reserve(names.size());
  for (std::size_t row = 0; row < names.size(); ++row) {
    factors.push_back(
        Factor::between(cell_text(names[row]), cell_text(lows[row]), cell_text(highs[row])));
  }
  return factors;
}

const Column& column_for(const Factor& factor, const Dataset& runs) {
  if (const Column* column = column_named(runs, factor.name)) return *column;
  throw InputError(concat(runs.source.empty() ? "The table of runs" : printable(runs.source),
                          " has no column for the factor ", quote(factor.name), "."));
}

Factor with_levels_in(const Factor& factor, std::span<const Dataset* const> given, const Job& job) {
  std::set<double> numbers;
  std::set<std::string> texts;
  for (const Dataset* runs : given) {
    for (const Value& cell : cells_of(column_for(factor, *runs))) {
      if (is_number(cell)) numbers.insert(cell.number());
      if (!is_number(cell) && !cell.is_null()) texts.insert(cell.text());
    }
  }
  if (texts.empty() && numbers.size() >= 2)
    return Factor::between(factor.name, shortest(*numbers.begin()), shortest(*numbers.rbegin()));
  if (texts.size() == 2 && numbers.empty())
    return Factor::between(factor.name, *texts.begin(), *texts.rbegin());
  throw InputError(concat("The runs give ", quote(factor.name), " ",
                          count_of(numbers.size() + texts.size(), "level"),
                          ", so they do not show which are its low and high ones. Pass ",
                          job.option("ignore", factor.name), " if it is no factor."));
}

}  // namespace

Factor Factor::between(std::string_view name, std::string_view low, std::string_view high) {
  Factor factor{unguarded(name)};
  if (factor.name.empty()) throw InputError("A factor has no name.");
  if (low.empty() && high.empty()) return factor;
  const std::optional<double> least = parse_numeral(trimmed(low));
  const std::optional<double> most = parse_numeral(trimmed(high));
  const bool numeric = least && most;
  factor.low = numeric ? Value(*least) : Value(unguarded(low));
  factor.high = numeric ? Value(*most) : Value(unguarded(high));
  const bool usable = numeric ? std::isnormal(*most - *least)
                              : !is_missing_mark(trimmed(low)) && !is_missing_mark(trimmed(high)) &&
                                    factor.low.text() != factor.high.text();
  if (usable) return factor;
  throw InputError(concat(quote(name), " cannot have the levels ", quote(low), " and ", quote(high),
                          ". Give two that differ, are finite and do not mark a missing value."));
}

std::optional<double> Factor::level_of(const Value& cell) const {
  if (cell.is_null()) return {};
  if (!is_number(low)) {
    const auto is = [&](const Value& level) {  // A reader turns TRUE and FALSE into numbers.
      return cell_text(cell) == level.text() ||
             (is_number(cell) && parse_truth(level.text()) == cell.number());
    };
    return is(low) ? std::optional(-1.0) : is(high) ? std::optional(1.0) : std::nullopt;
  }
  const std::optional<double> value = is_number(cell) ? cell.number() : parse_numeral(cell.text());
  if (!value) return {};
  const double level = 2 * ((*value - low.number()) / (high.number() - low.number())) - 1;
  if (std::abs(std::abs(level) - 1) <= level_rounding) return std::round(level);
  return std::abs(level) < 1 ? std::optional(level) : std::nullopt;
}

bool Factor::is_same(const Value& a, const Value& b) const {
  const std::optional<double> first = level_of(a);
  const std::optional<double> second = level_of(b);
  return first && second && std::abs(*first - *second) <= level_rounding;
}

std::vector<Factor> declare_factors(std::span<const std::string> listed, const Dataset& table,
                                    const Job& job) {
  if (!table.columns.empty() && !listed.empty())
    throw InputError(concat("Give a table of factors or ", job.option("factor"), ", not both."));
  if (!table.columns.empty()) return factors_in_rows(table);
  std::vector<Factor> factors;
  for (const std::string& text : listed) factors.push_back(parse_factor(text, job));
  return factors;
}

std::vector<Factor> factors_of_runs(const Dataset& runs, std::span<const std::string> ignore,
                                    bool any_levels, const Job& job) {
  for (const std::string& name : ignore) {
    if (column_named(runs, name) == nullptr)
      throw InputError(concat("The runs have no column ", quote(name), " to ignore."));
  }
  std::vector<Factor> factors;
  for (const Column& column : runs.columns) {
    const std::string name = unguarded(column.name);
    if (std::count(ignore.begin(), ignore.end(), name) > 0) continue;
    factors.push_back(Factor::between(name, "", ""));
    std::set<std::string> values;
    for (const Value& cell : cells_of(column)) values.insert(cell_text(cell));
    if (any_levels || values.size() <= 3) continue;
    throw InputError(concat(quote(name), " has ", values.size(),
                            " different values, too many for a factor. If it is a response or a "
                            "label, pass ",
                            job.option("ignore", name), "."));
  }
  if (factors.empty()) throw InputError("Every column of the runs is ignored.");
  return factors;
}

void settle_factors(std::vector<Factor>& factors, std::optional<int> count,
                    std::span<const Dataset* const> given, const Job& job) {
  if (factors.empty() && !count) {
    throw InputError(concat("Say how many factors there are, as in ", job.option("factors", "10"),
                            ", or name them."));
  }
  if (factors.empty()) {
    for (int j = 1; j <= *count; ++j) factors.push_back({concat("x", j)});
  }
  if (count && *count != std::ssize(factors)) {
    throw InputError(concat(job.option("factors", concat(*count)), " does not match the ",
                            count_of(factors.size(), "factor"), " given."));
  }
  if (factors.size() > limits::factors)
    throw InputError(
        concat("There are ", factors.size(), " factors; the limit is ", limits::factors, "."));
  std::set<std::string> names;
  for (Factor& factor : factors) {
    if (!names.insert(factor.name).second)
      throw InputError(concat("Two factors are named ", quote(factor.name), "."));
    if (!factor.low.is_null()) continue;
    factor = given.empty() ? Factor{factor.name, -1.0, 1.0} : with_levels_in(factor, given, job);
  }
}

Matrix code_runs(const Dataset& runs, std::span<const Factor> factors) {
  if (runs.columns.empty()) return {};
  Matrix levels(static_cast<int>(runs.rows()), static_cast<int>(factors.size()));
  for (int j = 0; j < levels.cols(); ++j) {
    const Factor& factor = factors[j];
    const Column& column = column_for(factor, runs);
    const List cells = cells_of(column);
    for (int run = 0; run < levels.rows(); ++run) {
      const std::optional<double> level = factor.level_of(cells[run]);
      if (!level) {
        throw InputError(concat(runs.locate(run, column), ": ", quote(cell_text(cells[run])),
                                " is not within the factor's levels, ",
                                quote(cell_text(factor.low)), " and ",
                                quote(cell_text(factor.high)), "."));
      }
      levels(run, j) = *level;
    }
  }
  return levels;
}

std::vector<std::string> names_of(std::span<const Factor> factors) {
  std::vector<std::string> names;
  for (const Factor& factor : factors) names.push_back(factor.name);
  return names;
}

int find_factor(std::string_view name, std::span<const std::string> names) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw InputError(concat("There is no factor ", quote(name), ".", suggestion(name, names)));
}

Effect find_effect(std::string_view name, std::span<const std::string> names) {
  const auto is_factor = [&](std::string_view part) {
    return std::find(names.begin(), names.end(), part) != names.end();
  };
  std::size_t colon = name.find(':');
  if (is_factor(name) || colon == std::string_view::npos) return {find_factor(name, names)};
  // Names may hold colons themselves, so every split is tried.
  while (colon != name.rfind(':') &&
         !(is_factor(name.substr(0, colon)) && is_factor(name.substr(colon + 1))))
    colon = name.find(':', colon + 1);
  const int a = find_factor(name.substr(0, colon), names);
  const int b = find_factor(name.substr(colon + 1), names);
  if (a == b) throw InputError(concat(quote(name), " needs two different factors."));
  return {std::min(a, b), std::max(a, b)};
}

}  // namespace varsieve
