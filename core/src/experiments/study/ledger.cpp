#include "experiments/study/ledger.hpp"

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// A checksum in the manner of FNV-1a, since the standard's hashes differ between platforms.
std::uint64_t checksum_of(const Matrix& levels) {
  std::uint64_t sum = 0xcbf29ce484222325U;
  for (int j = 0; j < levels.cols(); ++j) {
    for (int run = 0; run < levels.rows(); ++run) {
      for (const char byte : significant(levels(run, j), 9))
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    }
  }
  return sum;
}

}  // namespace

Ledger::Ledger(StudyOptions options, const Matrix& design)
    : settings_("varsieve study 1",
                design.rows() > 0 ? concat("design=", checksum_of(design)) : "design=generated",
                OptionSet(options),
                {"factors", "active_rate", "effect_mean", "runs", "ignore", "method", "replicates",
                 "first_replicate"}) {}

void Ledger::absorb(const Value& saved) {
  try {
    settings_.require_same(saved, "Repeat its settings, or keep this study in another file.");
    for (const Value& cell : saved["tallies"].items())
      tallies_[{cell["scenario"].text(), cell["method"].text()}].merge(Tally::from_value(cell));
  } catch (const InputError& error) {
    throw InputError(concat("A saved study cannot be used: ", error.what()));
  }
}

Value Ledger::to_value() const {
  List cells;
  for (const auto& [key, tally] : tallies_) {
    Record cell = tally.to_value();
    cell.insert(cell.begin(), {{"scenario", key.first}, {"method", key.second}});
    cells.emplace_back(std::move(cell));
  }
  Record saved = settings_.heading();
  saved.push_back({"tallies", std::move(cells)});
  return saved;
}

Tally& Ledger::tally(const Study::Scenario& scenario, const std::string& method) {
  return tallies_[{
      concat("factors=", scenario.factors, " active_rate=", shortest(scenario.active_rate),
             " effect_mean=", shortest(scenario.effect_mean), " runs=", scenario.runs),
      method}];
}

}  // namespace varsieve
