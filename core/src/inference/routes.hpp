#pragma once

#include <optional>

#include "inference/plan.hpp"

/// The three ways to valid tests. Each selects a model, and fills in all of an `Inference` that is
/// particular to its way.
namespace varsieve::selective {

/// For a plan without an `obstacle_to_conditioning`. Returns nothing if the work is too much.
std::optional<Inference> infer_conditionally(const Design& design, const Plan& plan, Job& job);

Inference infer_by_splitting(const Design& design, const Plan& plan, Job& job);
Inference infer_by_randomizing(const Design& design, const Plan& plan, Job& job);

}  // namespace varsieve::selective
