#pragma once

#include <map>
#include <vector>

#include "summary/features.hpp"
#include "varsieve/summary.hpp"

namespace varsieve::pooling {

/// Rows in one coding.
struct Stratum {
  Coding coding;
  /// The folds of one repeat after another.
  std::vector<Digest> parts = {};
};

/// The columns, in order, in which a row has no value.
using Gaps = std::vector<int>;

/// What a `Summary` holds.
struct Contents {
  SummaryOptions options;
  /// One for each column of the table. None before the first chunk.
  std::vector<Profile> profiles = {};
  /// These two follow from the options and the columns' names.
  Roles roles = {};
  std::vector<Roles::Pair> pairs = {};
  /// A gap costs its row unless the column is set aside in the end, as empty, constant or an
  /// identifier. While that is open, rows are kept apart by their gaps.
  std::map<Gaps, Stratum> strata = {};
  double rows = 0;
  double weightless_rows = 0;

  int parts() const { return options.folds * options.repeats; }
  int rows_used() const;
  std::vector<std::string> names() const;
  /// Starts a profile for each column, and finds its role.
  void adopt_columns(const std::vector<std::string>& names, const Job& job);
  /// Whether a gap in this column is known to cost its row.
  bool needs_value(const Profile& profile, int column) const;

  /// The profiles that merging with `other` would give. Throws if they do not fit together.
  std::vector<Profile> profiles_with(const Contents& other, const Job& job) const;
  /// Changes nothing if it throws.
  void merge(const Contents& other, Job& job);
  /// Of all the strata together. There must be one.
  Stratum pooled(Job& job) const;
};

/// The contents of one chunk, whose columns are those of `earlier`.
Contents digest_chunk(const Dataset& chunk, const Contents& earlier, std::size_t first_row,
                      Job& job);

/// Throws if digests of so many features, or so many strata, would outgrow their purpose.
void check_size(const Contents& contents, const Features& features);
void check_strata(const Contents& contents, const std::vector<Gaps>& strata, const Job& job);

}  // namespace varsieve::pooling
