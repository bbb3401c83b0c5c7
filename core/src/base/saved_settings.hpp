#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/option_set.hpp"

namespace varsieve {

/// All that decides the numbers of a long job. Saved work joins it only if these are the same.
class SavedSettings {
 public:
  /// `input` tells its table from others. The `free` options may differ, as threads and time may.
  SavedSettings(std::string format, std::string input, const OptionSet& options,
                std::vector<std::string> free);

  /// What saved work starts with.
  Record heading() const { return {{"format", format_}, {"settings", settings_}}; }
  /// Throws `InputError` with the first difference, and then the `advice`.
  void require_same(const Value& saved, std::string_view advice) const;

 private:
  std::string format_;
  std::vector<std::string> settings_;
};

}  // namespace varsieve
