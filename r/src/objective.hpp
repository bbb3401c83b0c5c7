#pragma once

#include <span>

#include <cpp11/R.hpp>

namespace varsieve::r {

/// Calls an R function of items counted from 1, which must return one double. A jump out of it
/// becomes a `cpp11::unwind_exception`.
double call_objective(SEXP function, std::span<const int> subset);

}  // namespace varsieve::r
