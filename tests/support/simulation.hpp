#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "varsieve/varsieve.hpp"

namespace varsieve::testing {

using Vector = std::vector<double>;
using Names = std::vector<std::string>;

/// A table of simulated data, grown a column at a time.
class Simulation {
 public:
  Simulation(int rows, unsigned seed) : rows_(rows), random_(seed) {}

  int rows() const { return rows_; }
  /// From `least` to `most`, both included.
  int integer(int least, int most);
  Vector noise(double scale = 1);

  void add(const std::string& name, Vector values);
  /// Adds columns x1, x2, ..., each correlated with the one before.
  void add_correlated(int count, double correlation);
  /// Adds a text column, and returns an effect that differs by level.
  Vector add_factor(const std::string& name, int levels);
  /// Adds y, as noise plus so many of the numeric columns, and returns the table.
  Dataset finish(int effects, double noise_scale, Vector extra = {});

  Vector operator[](const std::string& name) const;

 private:
  int rows_;
  std::mt19937_64 random_;
  Dataset data_{.response = "y"};
  int numbered_ = 0;
};

/// Runs `check` on so many seeds, or a multiple of that when VARSIEVE_TEST_EFFORT is set.
void for_seeds(int count, const std::function<void(unsigned)>& check);
/// Any criterion with a formula, any length of list, and sometimes every size or a limit on size.
Options random_options(Simulation& simulation);

/// `data` with y as 1 where it exceeds `threshold`, and 0 elsewhere.
Dataset binary(const Dataset& data, double threshold = 0);
Vector cells_of(const Column& column);
/// a + factor * b
Vector plus(Vector a, const Vector& b, double factor = 1);
/// `data` with one column's cells replaced.
Dataset with_column(Dataset data, const std::string& name, Vector values);
const Column& column_of(const Dataset& data, const std::string& name);

/// The steps of a greedy search, as +a and -b.
Names moves_of(const Selection& selection);
/// The message of the note with this code, or nothing.
std::string note_of(const std::vector<Note>& notes, const std::string& code);
/// The message of the `InputError` that `select` throws, or nothing.
std::string refusal(const Dataset& data, const Options& options);

}  // namespace varsieve::testing
