#include "data/sample.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "data/complete_rows.hpp"
#include "data/contrasts.hpp"
#include "data/levels.hpp"
#include "data/response.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {
namespace {

/// The row labels that R and pandas write under no heading, which pandas reads back as "Unnamed:
/// 0".
bool is_row_number(const Column& column, int place) {
  const bool unnamed = (place == 0 && column.name.empty()) || column.name.starts_with("Unnamed: 0");
  if (!unnamed || column.kind != Column::Kind::numeric) return false;
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (column[row] != std::trunc(column[row])) return false;
  }
  return true;
}

LevelCase level_case(const Options& options) {
  if (options.level_case == "merge") return LevelCase::merge;
  return options.level_case == "keep" ? LevelCase::keep : LevelCase::automatic;
}

/// Not a factor, since there may be far more groups than a factor may have levels.
Column read_groups(const Dataset& data, const Column& column, const RowSet& rows) {
  std::map<std::string_view, double> labels;
  std::vector<double> codes;
  for (const std::string& level : column.levels) {
    const std::string_view label = trimmed(level);
    codes.push_back(is_missing_mark(label)
                        ? not_a_number
                        : labels.try_emplace(label, labels.size()).first->second);
  }
  Column groups = column.kind == Column::Kind::numeric ? column : recode(column, codes);
  for (int i = 0; i < rows.size(); ++i) {
    if (std::isnan(groups[rows[i]]))
      throw InputError(
          concat(data.locate(rows[i], column), ": the row has no group. Give it one."));
  }
  return groups;
}

class SampleReader {
 public:
  SampleReader(const Dataset& data, const ColumnIndex& index, const Roles& roles, Job& job)
      : data_(data), index_(index), roles_(roles), job_(job) {
    sample_.frame.rows = RowSet(static_cast<int>(data.rows()));
  }

  Sample read(LevelCase level_case) {
    if (data_.rows() == 0) throw InputError("The table has no rows.");
    read_weights();
    for (const int j : roles_.responses) read_response(j, level_case);
    sample_.frame.responses = static_cast<int>(roles_.responses.size());
    for (int j = 0; j < std::ssize(data_.columns); ++j) read_predictor(j, level_case);
    measure();
    for (int v = 0; v < std::ssize(sample_.extents); ++v) {
      const Extent& extent = sample_.extents[v];
      if (extent.count > 0 && !std::isfinite(extent.most - extent.least)) refuse_range(v);
    }
    // Before rows are chosen, so that a useless column's gaps cost none.
    set_aside_constants("");
    if (keep_complete_rows(sample_, weights_, job_)) {
      measure();
      set_aside_constants(" in the rows used");
    }
    return std::move(sample_);
  }

 private:
  RowSet& rows() { return sample_.frame.rows; }
  void measure() { sample_.extents = rows().extents(sample_.frame.cells, job_.threads()); }

  [[noreturn]] void refuse_range(int variable) {
    const Column& cells = sample_.frame.cells[variable];
    require_finite(data_, cells, rows());
    throw InputError(
        concat("The values of ", quote(cells.name), " are too large to compute with."));
  }

  void read_weights() {
    if (!roles_.weights) return;
    const Column& weights =
        weights_.emplace(as_numbers(data_, data_.columns[*roles_.weights], job_));
    const int absent = drop_weightless(data_, weights, rows());
    if (rows().size() == 0) throw InputError("Every weight is zero.");
    note_weightless(absent, job_);
  }

  void read_response(int j, LevelCase level_case) {
    const Column& column = data_.columns[j];
    std::optional<Column> cells = column;
    if (column.kind == Column::Kind::text) cells = interpret_text(data_, column, level_case, job_);
    if (!cells) {
      throw InputError(concat("The response ", quote(index_.name(j)),
                              " holds a different text in nearly every row, and a model needs "
                              "numbers or two classes."));
    }
    add(j, std::move(*cells));
  }

  void read_predictor(int j, LevelCase level_case) {
    const Roles::OfColumn& role = roles_.columns[j];
    if (!roles_.is_predictor(j) || (role.ignored && !role.multiplied)) return;
    if (index_.is_ambiguous(j)) index_.find(index_.name(j));
    const Column& column = data_.columns[j];
    const bool requested = role.kept || role.multiplied || role.logged;
    if (role.categorical || column.kind == Column::Kind::factor) {
      add(j, as_factor(data_, column, level_case, job_));
    } else if (is_row_number(column, j) && !requested) {
      job_.note("row_numbers", concat("Column ", j + 1, " holds row numbers, so it is set aside."));
    } else if (column.kind == Column::Kind::numeric) {
      add(j, column);
    } else if (auto cells = interpret_text(data_, column, level_case, job_)) {
      add(j, std::move(*cells));
    } else if (requested) {
      throw InputError(concat(quote(index_.name(j)),
                              " has a different text in nearly every row. Pass ",
                              job_.option("categorical", index_.name(j)), " to use it anyway."));
    }
  }

  void add(int j, Column cells) {
    cells.name = index_.name(j);
    const bool logged = roles_.columns[j].logged;
    if (logged && cells.kind != Column::Kind::numeric) {
      throw InputError(concat(quote(cells.name), " is a factor, so it has no logarithm."));
    }
    if (logged) cells = logarithm(data_, cells, rows());
    sample_.frame.variables.push_back({cells.name, logged, std::exchange(cells.levels, {})});
    sample_.frame.cells.push_back(std::move(cells));
    sample_.sources.push_back(j);
  }

  void check_responses(std::string_view where) const {
    const auto name = [&](int v) { return quote(sample_.frame.variables[v].column); };
    const int count = sample_.frame.responses;
    for (int v = 0; v < count; ++v) {
      if (sample_.extents[v].count == 0)
        throw InputError(concat("The response ", name(v), " is empty."));
    }
    if (!std::all_of(sample_.extents.begin(), sample_.extents.begin() + count, is_constant)) return;
    throw InputError(concat(count > 1 ? "Every response" : "The response " + name(0),
                            " has only one value or class", where,
                            ", so there is nothing to explain."));
  }

  void set_aside_constants(std::string_view where) {
    check_responses(where);
    std::vector<std::string> empty;
    std::vector<std::string> constant;
    sample_.remove_variables([&](int v) {
      const Extent& extent = sample_.extents[v];
      if (v < sample_.frame.responses || (extent.count > 0 && !is_constant(extent))) return false;
      (extent.count == 0 ? empty : constant).push_back(quote(sample_.frame.variables[v].column));
      return true;
    });
    if (!empty.empty()) job_.note("empty", concat("Set aside as empty: ", in_words(empty), "."));
    if (!constant.empty()) {
      job_.note("constant", concat("Set aside as constant", where, ": ", in_words(constant), "."));
    }
  }

  const Dataset& data_;
  const ColumnIndex& index_;
  const Roles& roles_;
  Job& job_;
  Sample sample_;
  std::optional<Column> weights_;
};

}  // namespace

bool has_only(const Column& cells, const RowSet& rows, const Extent& extremes) {
  for (int i = 0; i < rows.size(); ++i) {
    if (cells[rows[i]] != extremes.least && cells[rows[i]] != extremes.most) return false;
  }
  return true;
}

void Sample::remove_variables(const std::function<bool(int)>& unwanted) {
  std::vector<bool> removed(sources.size());
  for (int v = 0; v < std::ssize(removed); ++v) removed[v] = unwanted(v);
  const auto sift = [&](auto& items) {
    std::erase_if(items, [&](const auto& item) { return removed[&item - items.data()]; });
  };
  sift(frame.variables);
  sift(frame.cells);
  sift(sources);
  sift(extents);
}

Sample take_sample(const Dataset& data, const ColumnIndex& index, const Roles& roles,
                   const Options& options, Job& job) {
  Sample sample = SampleReader(data, index, roles, job).read(level_case(options));
  code_response(sample, data.columns[roles.responses[0]], options, job);
  if (options.split_three_levels) split_three_levels(sample, job);
  if (roles.groups)
    sample.groups = read_groups(data, data.columns[*roles.groups], sample.frame.rows);
  return sample;
}

int drop_weightless(const Dataset& data, const Column& weights, RowSet& rows) {
  require_finite(data, weights, rows);
  return rows.remove_if([&](int row) {
    if (!(weights[row] < 0)) return weights[row] == 0;
    throw InputError(concat(data.locate(row, weights), ": the weight ", weights[row],
                            " is negative. Weights must be zero or more."));
  });
}

void note_weightless(int rows, Job& job) {
  if (rows > 0)
    job.note("zero_weights", concat("Left out ", count_of(rows, "row"), " of weight zero."));
}

void check_frequencies(const std::vector<double>& frequencies) {
  double total = 0;
  for (const double frequency : frequencies) {
    if (frequency != std::trunc(frequency)) {
      throw InputError(concat("Frequency weights count rows, so ", frequency, " cannot be one."));
    }
    total += frequency;
  }
  if (total <= limits::rows) return;
  throw InputError(
      concat("The weights stand for ", shortest(total), " rows; the limit is ", limits::rows, "."));
}

void require_finite(const Dataset& data, const Column& cells, const RowSet& rows) {
  for (int i = 0; i < rows.size(); ++i) {
    if (!std::isinf(cells[rows[i]])) continue;
    throw InputError(concat(data.locate(rows[i], cells),
                            ": the value is infinite. Correct it, or leave the cell empty."));
  }
}

Column logarithm(const Dataset& data, const Column& cells, const RowSet& rows) {
  std::vector<double> logs(cells.rows, not_a_number);
  for (int i = 0; i < rows.size(); ++i) {
    const int row = rows[i];
    if (cells[row] <= 0) {
      throw InputError(concat(data.locate(row, cells), ": ", cells[row],
                              " has no logarithm. Values to be logged must be above zero."));
    }
    logs[row] = std::log(cells[row]);
  }
  return Column::numbers(cells.name, std::move(logs));
}

bool is_constant(const Extent& extent) {
  constexpr double rounding = 4 * epsilon;
  return extent.most - extent.least <= rounding * std::max(-extent.least, extent.most);
}

}  // namespace varsieve
