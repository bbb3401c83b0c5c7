#include "data/text_column.hpp"

#include <cmath>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "data/cell_form.hpp"
#include "data/levels.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

using enum CellForm;

/// With this many different texts for each filled row, most levels would fit one row exactly.
/// It is below 1 so that a few repeated names do not hide an identifier.
constexpr double identifier_share = 0.9;
/// Up to this many quantities (10 mg, 20 mg) may be the arms of a trial. More are measurements.
constexpr std::size_t most_doses = 10;

struct Tally {
  std::size_t rows = 0;
  std::size_t levels = 0;
};

/// The forms of the cells of a text column or factor.
class Census {
 public:
  explicit Census(const Column& column) : column_(column), rows_(count_levels(column)) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      forms_.push_back(rows_[i] == 0 ? missing : form_of(trimmed(column.levels[i])));
    }
    filled_ = count({numeral, iso_date, truth, punctuated, decorated, local_date, quantity, word});
  }

  const Tally& filled() const { return filled_; }

  Tally count(std::initializer_list<CellForm> forms) const {
    Tally tally;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      for (const CellForm form : forms) {
        if (forms_[i] == form) tally = {tally.rows + rows_[i], tally.levels + 1};
      }
    }
    return tally;
  }

  bool all(CellForm form) const { return count({form}).rows == filled_.rows; }

  /// Levels count as well as rows, since measurements may be outnumbered by one mark such as <LOD.
  bool mostly(std::initializer_list<CellForm> forms) const {
    const Tally tally = count(forms);
    return 2 * tally.rows >= filled_.rows || 2 * tally.levels > filled_.levels;
  }

  CellForm form_at(std::size_t row) const {
    return std::isnan(column_[row]) ? missing : forms_[static_cast<std::size_t>(column_[row])];
  }

  /// The column's values, if its cells are all numerals, all ISO dates or all truth values.
  std::optional<Column> numbers() const {
    if (!all(numeral) && !all(iso_date) && !all(truth)) return {};
    std::vector<double> values(forms_.size(), not_a_number);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string_view cell = trimmed(column_.levels[i]);
      if (forms_[i] == numeral) values[i] = *parse_numeral(cell);
      if (forms_[i] == iso_date) values[i] = *parse_iso_date(cell);
      if (forms_[i] == truth) values[i] = *parse_truth(cell);
    }
    return recode(column_, values);
  }

 private:
  const Column& column_;
  std::vector<std::size_t> rows_;
  std::vector<CellForm> forms_;
  Tally filled_;
};

/// The first row that is not of the `expected` form. A cell such as 12,5 is blamed last, because
/// the file's reader takes it as a number once the rest of its column is in order.
std::size_t stray_row(const Census& census, CellForm expected) {
  const bool only_punctuation = census.count({expected, punctuated}).rows == census.filled().rows;
  for (std::size_t row = 0;; ++row) {
    const CellForm form = census.form_at(row);
    if (form != missing && form != expected && (form != punctuated || only_punctuation)) return row;
  }
}

/// How to mend a stray cell. The options of the reader apply only to data that came from a file.
std::string remedy(const Dataset& data, std::size_t row, CellForm form, const Job& job) {
  const bool from_file = !data.source.empty();
  if (form == local_date) return "Write dates as 2024-01-31 or 2024-01-31 10:30";
  if (form == decorated) return "Write it as a plain number such as -1234.5";
  if (form == quantity) return "Remove the unit";
  if (form == punctuated) {
    std::string plain = "Write it as a plain number such as 1234.5";
    if (!from_file) return plain;
    return concat(plain, ", or name the file's decimal mark: ", job.option("decimal", "."),
                  " for a point, ", job.option("decimal", ","), " for a comma");
  }
  if (!from_file) return "Correct it or make it missing";
  if (row == 0) {
    return concat("Correct it, delete the line if it holds units, or set ", job.option("skip", "N"),
                  " if N lines come before the names");
  }
  if (row + 1 == data.rows())
    return "Correct it, or delete the line if it holds totals or a footnote";
  return concat("Correct it, or list it in ", job.option("missing_marks"), " if it means no value");
}

/// Names a cell that keeps the column from being numbers, and how to mend it.
std::string describe_stray(const Dataset& data, const Column& column, const Census& census,
                           const Job& job) {
  const bool dates = census.count({iso_date, local_date}).rows > census.count({numeral}).rows;
  const std::size_t row = stray_row(census, dates ? iso_date : numeral);
  const std::string& cell = column.levels[static_cast<std::size_t>(column[row])];
  const CellForm form = census.form_at(row);
  const bool wants_date = dates && form != word;
  const CellForm fault = wants_date ? local_date : form == local_date ? word : form;
  return concat(data.locate(row, column), ": ", quote(trimmed(cell)), " is not ",
                dates ? "an ISO date. " : "a number. ", remedy(data, row, fault, job), ".");
}

}  // namespace

std::optional<Column> numbers_in(const Column& column) {
  return column.kind == Column::Kind::numeric ? column : Census(column).numbers();
}

bool is_identifier(double texts, double rows) {
  return texts > 2 && texts >= identifier_share * rows;
}

std::optional<Column> interpret_text(const Dataset& data, const Column& column,
                                     LevelCase level_case, Job& job) {
  if (column.kind == Column::Kind::numeric) return column;
  if (column.kind == Column::Kind::factor) return checked_factor(data, column, level_case, job);
  const Census census(column);
  if (std::optional<Column> numbers = census.numbers()) return numbers;

  const Tally& filled = census.filled();
  const bool quantities = census.mostly({numeral, punctuated, quantity});
  const bool names_rows =
      is_identifier(static_cast<double>(filled.levels), static_cast<double>(filled.rows));
  const bool doses = filled.levels <= most_doses && !names_rows;
  if (census.mostly({numeral, iso_date, punctuated, decorated, local_date}) ||
      (quantities && !doses)) {
    throw InputError(concat(describe_stray(data, column, census, job), " Otherwise pass ",
                            job.option("categorical", column.name), " or ",
                            job.option("ignore", column.name), "."));
  }
  if (names_rows) {
    job.note("identifier", concat("Set aside column ", quote(column.name), " as an identifier: ",
                                  filled.levels, " different texts in ", filled.rows, " rows."));
    return {};
  }
  if (quantities) {
    job.note("quantities_as_levels",
             concat("Column ", quote(column.name),
                    " is a factor because its numbers have units. Remove them to fit a slope."));
  }
  return factor_of_text(data, column, level_case, job);
}

Column as_factor(const Dataset& data, const Column& column, LevelCase level_case, Job& job) {
  if (column.kind == Column::Kind::numeric) return factor_of_numbers(data, column, job);
  if (column.kind == Column::Kind::factor) return checked_factor(data, column, level_case, job);
  return factor_of_text(data, column, level_case, job);
}

Column as_numbers(const Dataset& data, const Column& column, Job& job) {
  if (column.kind == Column::Kind::numeric) return column;
  const Census census(column);
  if (std::optional<Column> numbers = census.numbers()) return *std::move(numbers);
  throw InputError(describe_stray(data, column, census, job));
}

}  // namespace varsieve
