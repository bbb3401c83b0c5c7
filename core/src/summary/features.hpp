#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "data/digest.hpp"
#include "data/roles.hpp"
#include "summary/inventory.hpp"

/// A model's columns depend on all the rows: on their means, and on which levels turn up. So each
/// chunk is digested in *features* of its own, and a linear map takes those to any others.
namespace varsieve::pooling {

/// How some rows are turned into features.
struct Coding {
  /// One of each for every column of the table. The levels' amounts are weights.
  std::vector<Inventory> inventories = {};
  /// A number near a column's mean.
  std::vector<double> origins = {};
  /// A power of four that the weights are divided by.
  double weight_unit = 1;

  /// A column's features: (x - origin) * scale, or an indicator of each level but the first. A
  /// constant has none.
  int width(int column) const;
  /// A power of two that brings a number to about unit size.
  double scale(int column) const;
  /// Widens the coding to suit other rows too.
  void merge(const Coding& other);
};

/// A sum of features, each times a coefficient. Feature 0 is the constant 1.
using Blend = std::vector<std::pair<int, double>>;

/// The features of a coding in order: the constant, those of each column, and those of each pair.
class Features {
 public:
  /// Both must outlive this. `pairs` are in order.
  Features(const Coding& coding, std::span<const Roles::Pair> pairs);

  int count() const { return pair_starts_.back(); }
  int first_of(int column) const { return starts_[column]; }

  /// (x - centre) * factor
  Blend number(int column, double centre, double factor) const;
  /// A value for each level.
  Blend levels(int column, const std::function<double(const std::string&)>& value_of) const;
  /// Of blends of the first and the second column of a pair.
  Blend product(Roles::Pair pair, const Blend& first, const Blend& second) const;
  /// Calls `visit(a, b)` with the two features of each product in turn.
  void for_each_product(const std::function<void(Roles::Pair, int, int)>& visit) const;

  /// Each feature of a wider coding.
  std::vector<Blend> express(const Features& wider) const;

 private:
  int width(Roles::Pair pair) const;

  const Coding& coding_;
  std::span<const Roles::Pair> pairs_;
  std::vector<int> starts_;
  std::vector<int> pair_starts_;
};

/// The digest of the same rows whose columns are `blends` of the old ones, times `scale`.
Digest reblend(const Digest& digest, std::span<const Blend> blends, double scale = 1);

}  // namespace varsieve::pooling
