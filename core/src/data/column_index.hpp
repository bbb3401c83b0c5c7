#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/job.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve {

/// Finds the columns of a table by the names that users type.
class ColumnIndex {
 public:
  /// Checks that the table is within limits and that its columns are equally long.
  ColumnIndex(const Dataset& data, const Job& job);

  /// A column's name. One with an empty heading is called after its place, as in `column3`.
  const std::string& name(int column) const { return names_[column]; }
  /// Whether another column has the same name.
  bool is_ambiguous(int column) const { return places_.count(names_[column]) > 1; }

  /// Every column with exactly this name.
  std::vector<int> find_all(std::string_view name) const;
  /// The column with this name or, failing that, the only one that differs just in letter case,
  /// Unicode form or outer spaces. Throws if several fit equally.
  std::optional<int> find(std::string_view name) const;
  /// As `find`, but throws if there is none. `purpose` completes "There is no column X ...".
  int require(std::string_view name, std::string_view purpose) const;

 private:
  const Unicode& unicode_;
  std::vector<std::string> names_;
  std::unordered_multimap<std::string_view, int> places_;
};

}  // namespace varsieve
