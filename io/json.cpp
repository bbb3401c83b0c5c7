#include "io/json.hpp"

#include <cerrno>
#include <cmath>
#include <cstring>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::io {
namespace {

using Json = nlohmann::ordered_json;

Json encode(const Value& value) {
  const auto convert = [&]<class T>(const T& held) -> Json {
    if constexpr (std::is_same_v<T, std::monostate>) {
      return nullptr;
    } else if constexpr (std::is_same_v<T, double>) {
      return std::isinf(held) ? Json(shortest(held)) : Json(held);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      return held;
    } else if constexpr (std::is_same_v<T, Record>) {
      Json::object_t fields;
      for (const Field& field : held) fields.emplace_back(field.name, encode(field.value));
      return fields;
    } else {
      Json::array_t items;
      for (const Value& item : value.items()) items.push_back(encode(item));
      return items;
    }
  };
  return std::visit(convert, value.variant());
}

Value decode(const nlohmann::json& json, int depth) {
  constexpr int deepest = 32;  // Far past any model, and far short of the stack.
  if (depth > deepest) throw InputError("The JSON is nested too deeply.");
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) {
    List items;
    for (const auto& item : json) items.push_back(decode(item, depth + 1));
    return items;
  }
  if (json.is_null()) return {};
  Record fields;
  for (const auto& field : json.items())
    fields.push_back({field.key(), decode(field.value(), depth + 1)});
  return fields;
}

}  // namespace

std::string to_json(const Value& value) {
  return encode(value).dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

std::ifstream open_json(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  file.peek();  // A folder opens, and fails only now.
  if (file.fail())
    throw InputError(concat("Cannot read ", quote(path), ": ", std::strerror(errno), "."));
  return file;
}

Value parse_json(std::istream& text) {
  try {
    return decode(nlohmann::json::parse(text), 0);
  } catch (const nlohmann::json::parse_error& error) {
    throw InputError(concat("This is not valid JSON: it breaks off at byte ", error.byte, "."));
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError("This is not valid JSON: a number is too large.");
  }
}

}  // namespace varsieve::io
