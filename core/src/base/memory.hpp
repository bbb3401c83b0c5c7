#pragma once

#include <string_view>

namespace varsieve {

/// Bytes that this process may use: the machine's, or less under a limit on the process or its
/// container.
double usable_memory();

/// Whether a method can work on the rows of a table of this size.
bool has_room_for(double rows, double columns);
/// Throws unless it can, with the `reason` for holding them and an estimate of the memory.
void require_room_for(double rows, double columns, std::string_view reason);

}  // namespace varsieve
