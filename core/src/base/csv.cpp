#include "base/csv.hpp"

namespace varsieve {
namespace {

/// Apostrophes of the text's own are passed over, so that `without_guard` can give any text back.
bool needs_guard(std::string_view text) {
  return text.find_first_of("=+-@\t\r") == text.find_first_not_of('\'') &&
         text.find_first_not_of('\'') != std::string_view::npos;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = needs_guard(text) ? "'" : "";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  // A reader may take any of these for the separator.
  return text.find_first_of("\",;|\t\r\n ") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string_view without_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace varsieve
