#include "focus/target.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "data/levels.hpp"
#include "data/text_column.hpp"
#include "numeric/householder.hpp"
#include "selection/procedure.hpp"
#include "selection/refit.hpp"
#include "varsieve/error.hpp"

namespace varsieve::fic {
namespace {

std::vector<double> at_points(const Matrix& points, std::span<const double> coordinates) {
  Matrix values(points.rows(), 1);
  add_combination(values.col(0), points.columns(), coordinates.data(), points.rows());
  return {values.col(0), values.col(0) + points.rows()};
}

Target coefficient_target(const Design& design, const std::string& given, Job& job) {
  std::vector<std::string> names;
  for (Coefficient& one : name_coefficients(make_model(design, sequence(design.response()), {})))
    names.push_back(std::move(one.name));
  std::optional<int> place = LevelMatcher(names, job.unicode()).find(given);
  for (int term = 0; !place && term < design.response(); ++term) {
    if (design.terms()[term].name == given && design.width(term) == 1)
      place = design.first_column(term) + 1;
  }
  if (!place) {
    throw InputError(concat("There is no coefficient ", quote(given), ".", suggestion(given, names),
                            " The coefficients are ", printable(in_words(names)), "."));
  }
  Target target{concat("the coefficient of ", names[*place]), Matrix(1, design.columns() + 1), {1}};
  target.points(0, *place) = *place > 0 ? design.factor(*place - 1) : 1;
  for (int j = 0; *place == 0 && j < design.columns(); ++j)
    target.points(0, j + 1) = -design.mean(j) * design.factor(j);
  return target;
}

/// The model matrix of a frame that has the design's variables.
Matrix points_of(const Frame& frame, const Design& design) {
  Matrix points(frame.rows.size(), design.columns() + 1);
  std::fill_n(points.col(0), points.rows(), 1.0);
  frame.rows.for_each_tile(1, 1, [&](const RowSet::Tile& tile) {
    for (int j = 0; j < design.columns(); ++j) {
      const int term = design.term_at(j);
      const double* cells = frame.read(design.terms()[term], j - design.first_column(term),
                                       tile.first, tile.count, tile.buffer[0]);
      standardize(points.col(j + 1) + tile.first, cells, tile.count, design.mean(j), 0,
                  design.factor(j));
    }
  });
  return points;
}

/// The mean of a number, or the code of a factor's average level.
double typical_cell(const Design& design, int v) {
  const Frame& frame = design.frame();
  if (frame.variables[v].is_factor()) return static_cast<double>(frame.variables[v].levels.size());
  double sum = 0;
  for (int i = 0; i < design.rows(); ++i)
    sum += std::pow(design.root_weight(i), 2) * frame.cells[v][frame.rows[i]];
  return sum / design.total_weight();
}

/// Reads the variables that the terms use from `rows`. Without `complete`, one that it lacks is at
/// its mean.
Matrix read_points(const Design& design, const Dataset& rows, bool complete, Job& job) {
  const ColumnIndex index(rows, job);
  Frame frame{RowSet(static_cast<int>(rows.rows())), design.frame().variables, {}};
  frame.cells.resize(frame.variables.size());
  for (const Term& term : design.terms()) {
    for (const int v : {term.first, term.second}) {
      if (v < 0 || frame.cells[v].rows > 0) continue;
      const Variable& variable = frame.variables[v];
      if (!complete && !index.find(variable.column)) {
        frame.cells[v] = Column::numbers({}, {typical_cell(design, v)});
        continue;
      }
      Job quiet({.unicode = job.unicode()}, 1);
      const Column& cells = frame.cells[v] = read_frame({variable}, rows, quiet).cells[0];
      const double codes =
          variable.is_factor() ? static_cast<double>(variable.levels.size()) : infinity;
      for (std::size_t row = 0; row < cells.rows; ++row) {
        if (cells[row] < codes) continue;
        throw InputError(concat(
            "The focus needs ", variable.is_factor() ? "a known level" : "a usable number", " for ",
            quote(variable.label()), complete ? concat(" in its row ", row + 1) : "", ".",
            variable.is_factor()
                ? concat(" The levels are ", printable(in_words(variable.levels)), ".")
                : ""));
      }
    }
  }
  return points_of(frame, design);
}

/// Both a name and a value may hold an equals sign, so each is tried in turn.
Dataset row_from_settings(const Design& design, const std::vector<std::string>& settings,
                          const Job& job) {
  std::vector<std::string> names;
  for (const Variable& variable : std::span(design.frame().variables).subspan(1)) {
    if (names.empty() || names.back() != variable.column) names.push_back(variable.column);
  }
  const LevelMatcher matcher(names, job.unicode());
  Dataset row{.source = job.option("at")};
  for (const std::string& setting : settings) {
    std::size_t at = setting.find('=');
    while (at != std::string::npos && !matcher.find(setting.substr(0, at)))
      at = setting.find('=', at + 1);
    if (at == std::string::npos) {
      throw InputError(concat(job.option("at"), " takes NAME=VALUE for a predictor, and ",
                              quote(setting), " is not that.",
                              suggestion(setting.substr(0, setting.find('=')), names)));
    }
    row.columns.push_back(Column::text(setting.substr(0, at), {setting.substr(at + 1)}));
  }
  return row;
}

std::vector<double> weights_of_points(const Design& design, bool own_rows, int points) {
  std::vector<double> weights(points, 1.0 / points);
  for (int i = 0; own_rows && i < points; ++i)
    weights[i] = std::pow(design.root_weight(i), 2) / design.total_weight();
  return weights;
}

}  // namespace

double Target::value(std::span<const double> coordinates) const {
  std::vector<double> values = at_points(points, coordinates);
  if (is_probability) std::ranges::transform(values, values.begin(), probability_of);
  return dot(values.data(), weights.data(), points.rows());
}

Matrix Target::gradients(std::span<const double> coordinates) const {
  const int size = points.cols();
  std::vector<double> slopes = at_points(points, coordinates);
  std::vector<double> roots(weights.size());
  for (int i = 0; i < points.rows(); ++i) {
    roots[i] = std::sqrt(weights[i]);
    slopes[i] =
        roots[i] * (is_probability ? probability_of(slopes[i]) * probability_of(-slopes[i]) : 1);
  }
  Matrix rows = points;
  std::vector<double> mean(size);
  for (int j = 0; j < size; ++j) {
    multiply(rows.col(j), slopes.data(), rows.rows());
    mean[j] = dot(rows.col(j), roots.data(), rows.rows());
  }
  if (rows.rows() > size) {
    Matrix triangle(size, size);
    absorb_rows(triangle, rows);
    rows = std::move(triangle);
  }
  Matrix gradients(size, rows.rows());
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < rows.rows(); ++i) gradients(j, i) = rows(i, j);
  }
  std::ranges::copy(mean, gradients.append_column());
  return gradients;
}

void check_target(const FocusOptions& options, bool has_rows, OptionStyle style) {
  const std::array given{options.coefficient.has_value(), !options.at.empty(), options.all_rows,
                         has_rows};
  if (std::ranges::count(given, true) == 1) return;
  throw InputError(concat("Give one focus: ", spell_option(style, "coefficient"), ", ",
                          spell_option(style, "at"), ", ", spell_option(style, "rows"), " or ",
                          spell_option(style, "all_rows"), "."));
}

Target make_target(const Design& design, const FocusOptions& options, const Dataset& rows,
                   Job& job) {
  if (options.coefficient) return coefficient_target(design, *options.coefficient, job);
  Target target{.is_probability = design.is_binomial() && options.scale == "response"};
  const char* quantity = target.is_probability  ? "the probability"
                         : design.is_binomial() ? "the log odds"
                                                : "the prediction";
  if (!options.at.empty()) {
    target.points = read_points(design, row_from_settings(design, options.at, job), false, job);
    const bool has_others = options.at.size() + 1 < design.frame().variables.size();
    target.description = concat(quantity, " at ", join(options.at, ", "),
                                has_others ? ", with other columns at their means" : "");
  } else {
    if (!options.all_rows && rows.rows() == 0)
      throw InputError("The table of the focus has no rows.");
    target.points =
        options.all_rows ? points_of(design.frame(), design) : read_points(design, rows, true, job);
    const int count = target.points.rows();
    target.description =
        concat(quantity, count > 1 ? ", averaged over " : " for ", count_of(count, "row"));
  }
  target.weights = weights_of_points(design, options.all_rows, target.points.rows());
  return target;
}

}  // namespace varsieve::fic
