#pragma once

#include <functional>
#include <vector>

#include "graphical/sparse_column.hpp"
#include "multivariate/joint_criterion.hpp"

/// First-order guesses at what adding or dropping each term would do. They cost one matrix product
/// for all terms, where a verdict costs a graphical lasso for each.
namespace varsieve {

/// What a term takes off the misfit, less its charge.
struct Prospect {
  int term = 0;
  /// By the criterion's metric, and as though the responses were independent. Both are needed: the
  /// first misses a term whose effect the precision matrix has absorbed, and the second one that is
  /// hidden by correlated errors.
  double weighted = 0;
  double plain = 0;
};

/// The best `count` terms by each of the two measures, in increasing order.
Subset most_promising(std::vector<Prospect> prospects, int count);

/// What is left of every term beside a growing model.
class Remainders {
 public:
  Remainders(const JointData& data, double charge);

  /// For each `eligible` term that adds to `model`, which must extend that of the last call.
  std::vector<Prospect> prospects(const Projection& model, const std::vector<SparseColumn>& metric,
                                  const std::function<bool(int)>& eligible, Job& job);

 private:
  void update(const Projection& model, int first_term, int end_term);

  const JointData& data_;
  double charge_;
  /// Each term's are orthonormal, or zero where the model spans them.
  Matrix columns_;
  std::vector<int> widths_;
  int directions_removed_ = 0;
};

/// For each term of `model`, beside all the others.
std::vector<Prospect> contributions(const JointData& data, const Projection& model,
                                    const std::vector<SparseColumn>& metric, double charge);

}  // namespace varsieve
