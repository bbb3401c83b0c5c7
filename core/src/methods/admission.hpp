#pragma once

#include "methods/method.hpp"

namespace varsieve {

/// Whether every term of `model` that is not kept adds to its rank, given all the others but its
/// own products. A model that fails is the same fit as a smaller one, so it is never listed.
bool is_minimal(const Search& search, const Candidate& model);

}  // namespace varsieve
