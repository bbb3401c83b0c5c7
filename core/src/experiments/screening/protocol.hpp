#pragma once

#include "experiments/factors.hpp"
#include "experiments/screening/groups.hpp"
#include "varsieve/screen.hpp"

namespace varsieve {

/// All that was decided for one stage of a real experiment.
struct Protocol {
  int stage = 1;
  std::string response = "y";
  double active_rate = 0.1;
  std::vector<Factor> factors = {};
  /// Where each factor is held when stage 2 does not vary it.
  List nominal = {};
  Grouping grouping = {};
  std::vector<std::string> group_names = {};
  /// Of groups in stage 1, and of the factors that vary in stage 2.
  EffectModel model = {};
  /// In the order of the sheet. In stage 2, a column for each of `varied`.
  Matrix levels = {};
  std::vector<int> varied = {};

  /// The factors and groups of a new experiment, without runs.
  static Protocol declare(const ScreenOptions& options, const Dataset& table, Job& job);
  /// Throws `InputError` unless `saved` came from `to_value`.
  static Protocol from_value(const Value& saved);
  Value to_value() const;

  /// The names of the factors of `model`.
  std::vector<std::string> names() const;
  /// A run's number, the setting of every factor, and an empty response.
  Table sheet() const;
  /// The response of each run. Throws `InputError` unless `results` are that sheet, filled in.
  std::vector<double> read_results(const Dataset& results, Job& job) const;
};

}  // namespace varsieve
