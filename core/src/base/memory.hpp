#pragma once

#include <string_view>

namespace varsieve {

/// Bytes that this process may use: the machine's, or less under a limit on the process or its
/// container.
double usable_memory();

/// A logistic search holds about so many copies of its table.
inline constexpr int copies_for_a_search = 4;

/// Whether a method can work on the rows of a table of this size.
bool has_room_for(double rows, double columns, int copies = copies_for_a_search);
/// Throws unless it can, with the `reason` for holding them and an estimate of the memory.
void require_room_for(double rows, double columns, std::string_view reason,
                      int copies = copies_for_a_search);

}  // namespace varsieve
