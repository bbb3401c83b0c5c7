#pragma once

#include "model/subset.hpp"
#include "multivariate/joint_data.hpp"

namespace varsieve {

/// The terms of `model` whose effects are beyond doubt, however the errors are correlated: each
/// would pay `charge` twice over if the responses were independent, and acts on some response by an
/// F test that allows for every pair of a term and a response.
///
/// HGIC2 can miss such a term. Left out, it acts on the responses as a common factor of their
/// errors, which the precision matrix then fits free of charge.
Subset evident_terms(const JointData& data, const Subset& model, double charge);

/// `model`, and each term of `pool` that is evident when added to it. They are added one at a time,
/// since useless terms that were picked together would leave too little error to test against.
Subset with_evident_terms(const JointData& data, Subset model, const Subset& pool, double charge);

}  // namespace varsieve
