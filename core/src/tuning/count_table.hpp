#pragma once

#include <optional>

#include "data/design.hpp"

/// A table of counts gathers its observations by their response, so holding out one of its rows
/// takes away exactly what the rest would need to predict it. Such rows are unpacked first.
namespace varsieve {

/// The most observations to leave in one row of `design`: 1 unless they are very many. Nothing if
/// its rows are to be dealt as they are.
std::optional<int> bundle_size(const Design& design);

/// Whether the rows are plainly such a table, though the options do not say so.
bool looks_like_counts(const Design& design);
/// Throws if they are.
void require_declared_counts(const Design& design, const Job& job);

}  // namespace varsieve
