#pragma once

#include <string>
#include <string_view>

namespace varsieve {

/// Text as one cell of a CSV file. It is quoted if need be, and gets an apostrophe in front if a
/// spreadsheet would take it for a formula.
std::string csv_cell(std::string_view text);

/// The text of a cell without such an apostrophe.
std::string_view without_guard(std::string_view cell);

}  // namespace varsieve
