#include "base/saved_settings.hpp"

#include <algorithm>
#include <utility>

#include "base/option_text.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/version.hpp"

namespace varsieve {

SavedSettings::SavedSettings(std::string format, std::string input, const OptionSet& options,
                             std::vector<std::string> free)
    : format_(std::move(format)),
      settings_{concat("version=", VARSIEVE_VERSION), std::move(input)} {
  free.insert(free.end(), {"threads", "time_limit"});
  for (const auto& [name, value] : options.values()) {
    if (std::ranges::count(free, name) == 0)
      settings_.push_back(concat(name, "=", option_text(value)));
  }
}

void SavedSettings::require_same(const Value& saved, std::string_view advice) const {
  if (saved["format"].text() != format_) throw InputError("it has another format.");
  const std::vector<std::string> theirs = saved["settings"].texts();
  const auto [own, other] = std::ranges::mismatch(settings_, theirs);
  if (own == settings_.end()) return;
  throw InputError(concat("it has ", other == theirs.end() ? "too few settings" : quote(*other),
                          ", and this one ", quote(*own), ". ", advice));
}

}  // namespace varsieve
