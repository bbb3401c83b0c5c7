#pragma once

#include <vector>

#include "data/sample.hpp"

namespace varsieve {

/// Main effects in the order of the table, then products.
struct TermList {
  std::vector<Term> terms;
  std::vector<bool> kept;
  /// The predictors in the order of the table, those set aside included, for results and options
  /// that go by position. Each has its term, or -1.
  std::vector<std::pair<std::string, int>> offered;
};

/// Lists the terms that the options ask for, and sets the coding of the variables in products.
TermList list_terms(Sample& sample, const ColumnIndex& index, const Roles& roles,
                    const Options& options, Job& job);

/// Sets from the sample's rows how each number is coded inside the products among `terms`.
void set_codings(Sample& sample, const std::vector<Term>& terms);

/// Appends a mark to each name that an earlier one has, as when a column is itself called `a:b`.
void make_distinct(const std::vector<std::string*>& names);

}  // namespace varsieve
