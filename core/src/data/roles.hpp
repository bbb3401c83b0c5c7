#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "data/column_index.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// What the options ask of each column of the table.
struct Roles {
  struct OfColumn {
    bool response = false;
    bool ignored = false;
    bool kept = false;
    bool categorical = false;
    bool logged = false;
    /// A named product needs it, even if its main effect is ignored.
    bool multiplied = false;
  };
  /// Two columns, the earlier first; one column twice is its square.
  using Pair = std::pair<int, int>;

  std::vector<int> responses;
  std::optional<int> weights;
  std::optional<int> groups;
  std::vector<OfColumn> columns;
  std::vector<Pair> products;
  std::vector<Pair> kept_products;
  std::vector<Pair> ignored_products;

  bool is_predictor(int column) const {
    return !columns[column].response && column != weights && column != groups;
  }
};

/// Throws `InputError` for an unknown name, or for requests that contradict each other.
Roles assign_roles(const Dataset& data, const ColumnIndex& index, const Options& options,
                   const Job& job);

}  // namespace varsieve
