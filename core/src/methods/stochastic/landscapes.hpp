#pragma once

#include <memory>

#include "methods/method.hpp"
#include "methods/stochastic/landscape.hpp"

namespace varsieve {

/// The scores of the search's criterion.
std::unique_ptr<Landscape> make_landscape(const Search& search);

/// The values of any function, which is called once for each subset. NaN counts as infinity.
std::unique_ptr<Landscape> make_landscape(const Constraints& constraints, int terms,
                                          std::function<double(const Subset&)> objective);

}  // namespace varsieve
