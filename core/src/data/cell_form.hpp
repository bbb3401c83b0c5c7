#pragma once

#include <string_view>

namespace varsieve {

/// What a cell of text looks like. Only the first three after `missing` have a value. The other
/// forms are recognized so that a column of them is never mistaken for a factor.
enum class CellForm {
  missing,
  numeral,
  iso_date,
  /// TRUE or FALSE, which Python and R hand over as 1 and 0.
  truth,
  /// Digits with a decimal comma or thousands separators: 12,5 or 1 234.
  punctuated,
  /// A number with a sign or symbol around it, or in other digits: 12%, $5, (3.2), 7-.
  decorated,
  /// A date or a time of day in any other form: 31/01/2024, Jan 31, 2024 or 10:30.
  local_date,
  /// A number with a unit: 12 mg.
  quantity,
  word,
};

/// The form of a trimmed cell.
CellForm form_of(std::string_view cell);

}  // namespace varsieve
