#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "varsieve/dataset.hpp"
#include "varsieve/value.hpp"

/// The cells of run sheets: numbers, texts, or null where a value is missing.
namespace varsieve {

bool is_number(const Value& cell);
/// As a file would hold it.
std::string cell_text(const Value& cell);
/// Without outer spaces, or the apostrophe that `to_csv` puts before what looks like a formula.
std::string unguarded(std::string_view text);
/// Numbers if all that are there read as numbers, and otherwise texts.
List cells_of(const Column& column);
/// The column of this name, or null. Throws `InputError` if there are two.
const Column* column_named(const Dataset& table, std::string_view name);

}  // namespace varsieve
