#pragma once

#include "methods/path.hpp"

namespace varsieve {

/// What each term's penalty is multiplied by: as the options say, and zero if it is kept.
std::vector<double> penalty_factors(const Design& design, const Options& options, const Job& job);

/// For the design's family. `design` and `blocks` must outlive the result.
std::unique_ptr<Predictors> predictors_for(const Design& design, const Blocks& blocks, Job& job);

/// The weights and the grid that the options ask for. `options` must outlive the request.
PathRequest make_request(const Design& design, const Predictors& predictors,
                         std::span<const double> factors, const Options& options);

/// The terms that some columns belong to. Both are in increasing order.
std::vector<int> terms_of(const Design& design, std::span<const int> columns);

/// Notes it if the path was cut short, or is less accurate than promised, and returns whether not.
bool note_convergence(const Path& path, Job& job);

}  // namespace varsieve
