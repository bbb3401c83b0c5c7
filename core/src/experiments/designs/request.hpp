#pragma once

#include "experiments/designs/search.hpp"
#include "experiments/factors.hpp"
#include "varsieve/design.hpp"

/// From what a user asks of `design` to a request that a search can meet.
namespace varsieve {

std::vector<Factor> factors_to_design(const DesignOptions& options, const DesignTables& tables,
                                      const Job& job);

/// Throws `InputError` if no design can meet it.
DesignRequest make_design_request(const DesignOptions& options, const DesignTables& tables,
                                  std::span<const Factor> factors, const Job& job);

/// Throws `InputError` past the limit on parameters.
void check_parameters(const EffectModel& model);

}  // namespace varsieve
