#include "experiments/study/ledger.hpp"

#include <algorithm>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "experiments/cells.hpp"
#include "varsieve/error.hpp"
#include "varsieve/version.hpp"

namespace varsieve {
namespace {

constexpr const char* study_format = "varsieve study 1";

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

Ledger::Ledger(const StudyOptions& options, const Matrix& design)
    : settings_{concat("version=", VARSIEVE_VERSION),
                design.rows() > 0 ? concat("design=", checksum_of(design)) : "design=generated"} {
  const std::vector<std::string> free{"factors", "active_rate", "effect_mean", "runs",
                                      "ignore",  "method",      "replicates",  "first_replicate",
                                      "threads", "time_limit"};
  StudyOptions present = options;
  for (const OptionSpec& spec : OptionSet(present).specs()) {
    if (std::count(free.begin(), free.end(), spec.name) > 0) continue;
    std::vector<std::string> values;
    for (const Value& item : spec.default_value.items()) {
      const bool is_flag = spec.type == OptionSpec::Type::flag;
      values.push_back(is_flag ? (item.flag() ? "true" : "false") : cell_text(item));
    }
    settings_.push_back(concat(spec.name, "=", join(values, ",")));
  }
}

void Ledger::absorb(const Value& saved) {
  try {
    const std::vector<std::string> theirs = saved["settings"].texts();
    if (saved["format"].text() != study_format || theirs.size() != settings_.size())
      throw InputError("it has another format.");
    const auto [own, other] = std::mismatch(settings_.begin(), settings_.end(), theirs.begin());
    if (own != settings_.end()) {
      throw InputError(concat("it has ", quote(*other), ", and this one ", quote(*own),
                              ". Repeat its settings, or keep this study in another file."));
    }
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
  return Record{{"format", study_format}, {"settings", settings_}, {"tallies", cells}};
}

Tally& Ledger::tally(const Study::Scenario& scenario, const std::string& method) {
  return tallies_[{
      concat("factors=", scenario.factors, " active_rate=", shortest(scenario.active_rate),
             " effect_mean=", shortest(scenario.effect_mean), " runs=", scenario.runs),
      method}];
}

}  // namespace varsieve
