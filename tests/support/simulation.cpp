#include "support/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include <gtest/gtest.h>

namespace varsieve::testing {

// The standard distributions differ between libraries, and a seed should mean one table.
int Simulation::integer(int least, int most) {
  return least + static_cast<int>(random_() % (most - least + 1));
}

Vector Simulation::noise(double scale) {
  const auto uniform = [&] { return (static_cast<double>(random_() >> 11U) + 0.5) * 0x1p-53; };
  Vector values(rows_);
  for (double& value : values) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    value = scale * radius * std::cos(2 * std::numbers::pi * uniform());
  }
  return values;
}

void Simulation::add(const std::string& name, Vector values) {
  data_.columns.push_back(Column::numbers(name, std::move(values)));
}

void Simulation::add_correlated(int count, double correlation) {
  Vector values = noise();
  for (int j = 0; j < count; ++j) {
    values = plus(noise(std::sqrt(1 - correlation * correlation)), values, correlation);
    add("x" + std::to_string(++numbered_), values);
  }
}

Vector Simulation::add_factor(const std::string& name, int levels) {
  const Vector effects = noise();
  Names cells;
  Vector effect;
  for (int row = 0; row < rows_; ++row) {
    const int level = integer(0, levels - 1);
    cells.push_back({'L', static_cast<char>('a' + level)});
    effect.push_back(effects[level]);
  }
  data_.columns.push_back(Column::text(name, cells));
  return effect;
}

Dataset Simulation::finish(int effects, double noise_scale, Vector extra) {
  extra.resize(rows_);
  Vector y = plus(noise(noise_scale), extra);
  for (int k = 0; k < effects; ++k) {
    const Column& column = data_.columns[integer(0, static_cast<int>(data_.columns.size()) - 1)];
    if (column.kind == Column::Kind::numeric) y = plus(y, cells_of(column), integer(2, 9) / 5.0);
  }
  Dataset data = data_;
  data.columns.push_back(Column::numbers("y", y));
  return data;
}

Vector Simulation::operator[](const std::string& name) const {
  return cells_of(column_of(data_, name));
}

void for_seeds(int count, const std::function<void(unsigned)>& check) {
  const char* effort = std::getenv("VARSIEVE_TEST_EFFORT");
  if (effort != nullptr) count = static_cast<int>(std::ceil(count * std::stod(effort)));
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    check(seed);
  }
}

Options random_options(Simulation& simulation) {
  Names criteria = criterion_names();
  std::erase(criteria, "ebicc");  // It has no closed form for brute force to follow.
  Options options;
  options.criterion = criteria[simulation.integer(
      1, static_cast<int>(std::ranges::find(criteria, "cv") - criteria.begin()) - 1)];
  if (options.criterion == "gic") options.penalty = simulation.integer(1, 80) / 10.0;
  options.top = simulation.integer(0, 1) == 0 ? 1 : simulation.integer(2, 25);
  options.all_sizes = simulation.integer(0, 1) == 0;
  if (simulation.integer(0, 3) == 0) options.max_size = simulation.integer(3, 8);
  if (simulation.integer(0, 5) == 0) options.min_size = simulation.integer(1, 3);
  return options;
}

Dataset binary(const Dataset& data, double threshold) {
  Vector y = cells_of(column_of(data, "y"));
  for (double& value : y) value = value > threshold ? 1 : 0;
  return with_column(data, "y", y);
}

Vector cells_of(const Column& column) {
  Vector values(column.rows);
  for (std::size_t row = 0; row < column.rows; ++row) values[row] = column[row];
  return values;
}

Vector plus(Vector a, const Vector& b, double factor) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
  return a;
}

const Column& column_of(const Dataset& data, const std::string& name) {
  const auto found = std::find_if(data.columns.begin(), data.columns.end(),
                                  [&](const Column& column) { return column.name == name; });
  return data.columns.at(found - data.columns.begin());
}

Dataset with_column(Dataset data, const std::string& name, Vector values) {
  data.columns[&column_of(data, name) - data.columns.data()] =
      Column::numbers(name, std::move(values));
  return data;
}

Names moves_of(const Selection& selection) {
  Names moves;
  for (const Step& step : selection.steps)
    moves.push_back(std::string(1, step.added ? '+' : '-') + step.term);
  return moves;
}

std::string note_of(const std::vector<Note>& notes, const std::string& code) {
  for (const Note& note : notes) {
    if (note.code == code) return note.message;
  }
  return "";
}

std::string refusal(const Dataset& data, const Options& options) {
  try {
    select(data, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace varsieve::testing
