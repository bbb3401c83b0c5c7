#include "base/option_text.hpp"

#include "base/text.hpp"

namespace varsieve {

std::string option_text(const Value& value) {
  std::vector<std::string> texts;
  for (const Value& item : value.items()) {
    const auto* flag = std::get_if<bool>(&item.variant());
    const auto* text = std::get_if<std::string>(&item.variant());
    texts.push_back(text != nullptr   ? *text
                    : flag == nullptr ? shortest(item.number())
                    : *flag           ? "true"
                                      : "false");
  }
  return join(texts, ",");
}

}  // namespace varsieve
