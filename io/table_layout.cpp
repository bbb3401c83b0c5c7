#include "io/table_layout.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "io/table_error.hpp"
#include "io/table_sample.hpp"

namespace varsieve::io {
namespace {

using enum SampleCell::Kind;
using Rows = std::span<const SampleRow>;

std::optional<char> separator_named(std::string_view name) {
  if (name == "tab" || name == "\\t" || name == "\t") return '\t';
  if (name == "space" || name == " ") return ' ';
  constexpr std::string_view allowed = ",;|:!#$%&*/<=>?@\\^_`~\x01\x1F";  // None is in a number.
  if (name.size() == 1 && allowed.find(name.front()) != std::string_view::npos) return name.front();
  return {};
}

Sample sample_below_skipped_lines(std::string_view text, const ReadOptions& options, Job& job) {
  Position start;
  const auto skip_line = [&] { start = {next_line(text, start.offset), start.line + 1}; };
  for (int i = 0; i < options.skip.value_or(0) && start.offset < text.size(); ++i) skip_line();

  std::optional<char> separator;
  std::string_view hint = text.substr(0, next_line(text, 0));  // Excel's sep=; line.
  if (consume(hint, "sep=")) separator = separator_named(hint.substr(0, 1));
  if (separator && start.offset == 0) skip_line();
  if (options.separator) {
    separator = separator_named(*options.separator);
    if (!separator) {
      throw InputError(concat(job.option("separator", *options.separator),
                              " cannot divide cells. Give tab, space or one mark such as ; or |."));
    }
  }
  return separator ? take_sample(text, start, *separator) : find_separator(text, start);
}

/// The number of columns in which rows of the usual width hold something.
std::size_t filled_width(Rows rows, std::size_t width) {
  std::size_t filled = 0;
  for (const SampleRow& row : rows) {
    if (row.cells.size() == width) filled = std::max(filled, row.extent);
  }
  return filled;
}

/// Whether the first of `rows` has numbers, and no name above any column of numbers.
bool starts_with_data(Rows rows) {
  const SampleRow& first = rows.front();
  if (first.count(number) == 0 || first.cells.front().kind == empty) return false;
  for (std::size_t j = 0; j < first.cells.size(); ++j) {
    const auto has_number = [&](const SampleRow& row) {
      return j < row.cells.size() && row.cells[j].kind == number;
    };
    if (first.cells[j].kind != word) continue;
    if (rows.size() == 1 || std::any_of(rows.begin(), rows.end(), has_number)) return false;
  }
  return true;
}

/// The index of the row that follows any titles: a row of words that names every column, or else
/// the first that fills most of them.
std::size_t find_header(const Sample& sample, const ReadOptions& options) {
  const Rows rows = sample.rows;
  const std::size_t columns = filled_width(rows, sample.width);
  std::optional<std::size_t> first_full;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SampleRow& row = rows[i];
    if (row.extent <= 2 && row.cells.front().raw.text.ends_with(':')) continue;  // Rows:,100
    const std::size_t unnamed_index = row.cells.front().kind == empty ? 1 : 0;
    const std::size_t filled = row.cells.size() - row.count(empty) + unnamed_index;
    const bool all_words = row.count(word) + unnamed_index == filled;
    if (all_words && filled >= columns && row.extent <= sample.width) return i;
    if (!first_full && 2 * filled > columns) first_full = i;
    if (row.count(number) > 0 && row.cells.size() >= columns && 2 * filled > columns) break;
  }
  const std::size_t found = first_full.value_or(0);
  const bool overshot =
      found > 0 && options.header == "auto" && starts_with_data(rows.subspan(found));
  return overshot ? found - 1 : found;
}

/// Whether `body` starts each row with a row name, for which R's write.table puts nothing in the
/// header. A header that merely lacks a name must not shift the others, so the cells have to differ
/// and may not be fractions.
bool has_row_names(const SampleRow& header, Rows body, const Sample& sample) {
  const std::size_t width = sample.width;
  if (header.cells.size() + 1 != width || filled_width(body, width) != width) return false;
  const bool may_be_decimals = width == 2 && sample.separator == ',';  // One column of 1,5.
  std::set<std::string_view> seen;
  return std::all_of(body.begin(), body.end(), [&](const SampleRow& row) {
    const SampleCell& cell = row.cells.front();
    const bool whole = std::all_of(cell.raw.text.begin(), cell.raw.text.end(), is_digit);
    return (cell.kind == word || (whole && !may_be_decimals)) && seen.insert(cell.raw.text).second;
  });
}

std::vector<std::string> column_names(const SampleRow& header, Rows body) {
  std::vector<std::string> names;
  std::size_t used = std::max<std::size_t>(header.extent, 1);  // Trailing separators add nothing.
  for (const SampleRow& row : body) used = std::max(used, row.extent);
  for (std::size_t j = 0; j < std::min(used, header.cells.size()); ++j) {
    names.emplace_back(without_guard(header.cells[j].raw.unescaped()));
  }
  return names;
}

/// A mark is certain if some number can be read only with it, and none only with the other.
NumberFormat find_number_format(Rows body, char separator, const Job& job) {
  bool points = false;
  bool commas = false;
  std::optional<std::pair<std::size_t, std::string_view>> doubtful;
  for (const SampleRow& row : body) {
    for (const SampleCell& cell : row.cells) {
      const std::string_view text = trimmed(cell.raw.text);
      const bool has_comma = text.find(',') != std::string_view::npos;
      const bool has_point = text.find('.') != std::string_view::npos;
      if (cell.kind != number || (!has_comma && (points || !has_point))) continue;
      const auto reads_with = [&](char decimal) {
        return parse_number(text, decimal) || parse_grouped_number(text, decimal);
      };
      const bool with_point = reads_with('.');
      const bool with_comma = reads_with(',');
      points = points || !with_comma;
      commas = commas || !with_point;
      if (with_point && with_comma && has_point && !doubtful) doubtful = {row.begin.line, text};
    }
  }
  // Between commas, "1,2" is as likely a list as a number.
  if (commas && !points && separator != ',') return {',', true};
  if (doubtful && !points && separator == ';') {
    throw TableError(doubtful->first,
                     concat("the point in ", quote(doubtful->second),
                            " may mark decimals or thousands. Name the decimal mark with ",
                            job.option("decimal", "."), " or ", job.option("decimal", ","), "."));
  }
  return {'.', points && !commas};
}

void note_titles(const Sample& sample, const SampleRow& header, Job& job) {
  const SampleRow& title = sample.rows.front();
  const std::size_t lines = header.begin.line - 1;
  job.note("lines_skipped",
           concat("Skipped ", count_of(lines, "line"), " above the table, starting with ",
                  quote(title.cells.front().raw.text), ". Set another number with ",
                  job.option("skip", "N"), "."));
}

}  // namespace

Layout find_layout(std::string_view text, const ReadOptions& options, Job& job) {
  const Sample sample = sample_below_skipped_lines(text, options, job);
  if (sample.error) std::rethrow_exception(sample.error);
  if (sample.rows.empty()) {
    throw TableError(options.skip > 0 ? "there is nothing below the skipped lines."
                                      : "the file is empty. It needs a header and rows of data.");
  }
  const bool named = options.header != "no";
  const std::size_t titles = options.skip || !named ? 0 : find_header(sample, options);
  const Rows table = Rows(sample.rows).subspan(titles);
  const SampleRow& first = table.front();
  if (options.header == "auto" && starts_with_data(table)) {
    throw TableError(first.begin.line,
                     concat("there are numbers where the names of the columns should be. Pass ",
                            job.option("header", "yes"), " if they are names, ",
                            job.option("header", "no"), " if the file has none, or ",
                            job.option("skip", "N"), " if N lines come before the names."));
  }
  if (titles > 0) note_titles(sample, first, job);

  const Rows body = table.subspan(named ? 1 : 0);
  Layout layout{.separator = sample.separator,
                .numbers = options.decimal ? NumberFormat{*options.decimal == "," ? ',' : '.', true}
                                           : find_number_format(body, sample.separator, job),
                .names = column_names(first, body),
                .header_line = first.begin.line,
                .body = named ? first.end : first.begin};
  if (named && has_row_names(first, body, sample)) layout.names.emplace(layout.names.begin());
  for (std::size_t j = 0; !named && j < layout.names.size(); ++j) {
    layout.names[j] = concat("x", j + 1);
  }
  return layout;
}

}  // namespace varsieve::io
