#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/simulation.hpp"

namespace varsieve::testing {

/// Fits every subset of a small problem in extended precision. It shares no code with the product:
/// the encoding, the least squares and the criteria are all written again from their definitions.
class BruteForce {
 public:
  using Mask = std::uint32_t;

  struct Entry {
    Names terms;
    double rss;
    double criterion;
  };

  /// The table is complete, its response is y, and no column repeats another. A logistic model
  /// has to be asked for, and its deviance stands in for the RSS.
  BruteForce(const Dataset& data, Options options);

  /// Every allowed model, best first, and ties in the documented order.
  std::vector<Entry> ranking() const;

  int terms() const { return static_cast<int>(terms_.size()); }
  int rows() const { return rows_; }
  const std::string& name(int term) const { return terms_[term].name; }
  double rss(Mask model) const { return fits_[model].rss; }
  int df(Mask model) const { return fits_[model].df; }
  /// Smaller is better, so this is 1 minus adjusted R2.
  double score(Mask model) const;
  bool is_allowed(Mask model) const;
  Names names(Mask model) const;

 private:
  using Precise = std::vector<long double>;
  struct TermColumns {
    std::string name;
    std::vector<Precise> columns;
    Mask parents = 0;
  };
  struct Fitted {
    double rss;
    int df;
  };

  bool is_logistic() const { return options_.family == "binomial"; }
  void encode(const Dataset& data);
  void enumerate(int term, Mask model, std::vector<Precise> basis, const Precise& residual);
  bool is_minimal(Mask model) const;

  Options options_;
  int rows_;
  Vector weights_;
  Precise roots_;
  Precise response_;
  std::vector<TermColumns> terms_;
  Mask kept_ = 0;
  std::vector<Fitted> fits_;
};

/// Checks `selected`, `top` and `by_size` of an exact search against enumeration.
void expect_exact(const Dataset& data, Options options, double tolerance = 1e-9);

}  // namespace varsieve::testing
