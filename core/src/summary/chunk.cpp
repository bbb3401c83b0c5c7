// From the rows of one chunk to their digests.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/fold_dealer.hpp"
#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "summary/chunk_columns.hpp"

namespace varsieve::pooling {
namespace {

Inventory list_values(const Column& cells, const RowSet& rows, const Extent& extent) {
  Inventory inventory;
  inventory.add(extent.least);
  inventory.add(extent.most);
  std::array<double, RowSet::block> buffer;
  const auto is_open = [&] { return inventory.values.size() < Inventory::most_values; };
  for (int first = 0; first < rows.size() && is_open(); first += RowSet::block) {
    const int count = std::min(RowSet::block, rows.size() - first);
    const double* values = rows.read(cells, first, count, buffer.data());
    std::ptrdiff_t known = 0;  // Counting is vector code, and seldom leaves anything to look for.
    for (const double value : inventory.values) known += std::count(values, values + count, value);
    for (int i = 0; known < count && i < count && is_open(); ++i) inventory.add(values[i]);
  }
  return inventory;
}

/// Digests rows that have the same gaps.
class StratumDigester {
 public:
  StratumDigester(const ChunkColumns& chunk, const RowSet& rows, const Contents& contents)
      : chunk_(chunk), rows_(rows), contents_(contents), places_(chunk.cells.size()) {
    if (contents.roles.weights) weights_ = &chunk.cells[*contents.roles.weights];
  }

  Stratum digest(const std::vector<bool>& is_coded, std::size_t first_row, Job& job) {
    choose_coding(is_coded, job);
    const Features features(coding_, contents_.pairs);
    check_size(contents_, features);
    const SummaryOptions& options = contents_.options;
    if (contents_.parts() == 1) return {coding_, {digest_rows(rows_, features, job)}};
    std::vector<Digest> parts(contents_.parts());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      const std::vector<int> folds =
          deal_rows(first_row, chunk_.cells[0].rows, options.folds, options.selection.seed, repeat);
      parallel_for(options.folds, job.threads(), [&](std::size_t fold) {
        Job own = job.part();
        RowSet rows = rows_;
        rows.remove_if([&](int row) { return folds[row] != static_cast<int>(fold); });
        parts[repeat * options.folds + fold] = digest_rows(rows, features, own);
      });
    }
    return {coding_, std::move(parts)};
  }

 private:
  double weight(int row) const { return weights_ != nullptr ? (*weights_)[row] : 1; }

  void choose_coding(const std::vector<bool>& is_coded, Job& job) {
    const std::vector<Extent> extents = rows_.size() == chunk_.rows.size()
                                            ? chunk_.extents
                                            : rows_.extents(chunk_.cells, job.threads());
    coding_ = {std::vector<Inventory>(extents.size()), std::vector<double>(extents.size())};
    if (weights_ != nullptr)
      coding_.weight_unit =
          std::ldexp(1.0, std::ilogb(extents[*contents_.roles.weights].most) & ~1);
    for (int j = 0; j < std::ssize(extents); ++j) {
      const Extent& extent = extents[j];
      if (!is_coded[j] || extent.count == 0) continue;
      if (chunk_.cells[j].kind != Column::Kind::numeric) {
        list_levels(j);
        continue;
      }
      coding_.inventories[j] = list_values(chunk_.cells[j], rows_, extent);
      coding_.origins[j] =
          std::clamp(extent.origin + extent.excess / rows_.size(), extent.least, extent.most);
    }
  }

  /// The heaviest comes first. A rare baseline would leave the indicators nearly dependent.
  void list_levels(int j) {
    const Column& cells = chunk_.cells[j];
    std::vector<double> totals(cells.levels.size());
    for (int i = 0; i < rows_.size(); ++i)
      totals[static_cast<int>(cells[rows_[i]])] += weight(rows_[i]);
    std::vector<int> order = sequence(static_cast<int>(totals.size()));
    std::ranges::stable_sort(order, [&](int a, int b) { return totals[a] > totals[b]; });
    Inventory& inventory = coding_.inventories[j];
    places_[j].resize(totals.size());
    for (const int level : order) {
      if (totals[level] == 0) break;
      places_[j][level] = static_cast<int>(inventory.levels.size());
      inventory.levels.push_back(cells.levels[level]);
      inventory.amounts.push_back(totals[level]);
    }
  }

  Digest digest_rows(const RowSet& rows, const Features& features, Job& job) const {
    const auto fill = [&](Matrix& block, int first) { fill_block(block, rows, first, features); };
    Digest digest{triangular_factor({rows.size(), features.count(), fill}, job), rows.size()};
    const bool counts = contents_.options.selection.frequency_weights;
    for (int i = 0; i < rows.size(); ++i)
      digest.observations += counts ? static_cast<int>(weight(rows[i])) : 1;
    return digest;
  }

  void fill_block(Matrix& block, const RowSet& rows, int first, const Features& features) const {
    const int count = block.rows();
    double* const ones = block.col(0);  // Its memory serves as a buffer until the end.
    int next = 1;
    for (int j = 0; j < std::ssize(places_); next += coding_.width(j++)) {
      if (coding_.width(j) == 0) continue;
      const double* cells = rows.read(chunk_.cells[j], first, count, ones);
      if (places_[j].empty()) {
        standardize(block.col(next), cells, count, coding_.origins[j], 0, coding_.scale(j));
        continue;
      }
      for (int k = 0; k < coding_.width(j); ++k) std::fill_n(block.col(next + k), count, 0.0);
      for (int i = 0; i < count; ++i) {
        if (const int place = places_[j][static_cast<int>(cells[i])]; place > 0)
          block(i, next + place - 1) = 1;
      }
    }
    features.for_each_product([&](Roles::Pair /*columns*/, int a, int b) {
      multiply(block.col(next++), block.col(a), block.col(b), count);
    });
    std::fill_n(ones, count, 1.0);
    if (weights_ == nullptr) return;
    for (int i = 0; i < count; ++i)
      ones[i] = std::sqrt(weight(rows[first + i]) / coding_.weight_unit);
    for (int j = 1; j < block.cols(); ++j) multiply(block.col(j), ones, count);
  }

  const ChunkColumns& chunk_;
  const RowSet& rows_;
  const Contents& contents_;
  const Column* weights_ = nullptr;
  Coding coding_;
  /// For each column with levels, the place of each in the coding.
  std::vector<std::vector<int>> places_;
};

/// The rows that may yet be used, by their gaps. `known` holds the profiles of all rows so far.
std::map<Gaps, RowSet> stratify(const ChunkColumns& chunk, const Contents& contents,
                                const std::vector<Profile>& known, const Job& job) {
  std::vector<int> needed;
  std::vector<int> open;
  for (int j = 0; j < std::ssize(known); ++j) {
    if (chunk.profiles[j].missing > 0)
      (contents.needs_value(known[j], j) ? needed : open).push_back(j);
  }
  RowSet usable = chunk.rows;
  if (!needed.empty()) {
    usable.remove_if([&](int row) {
      return std::ranges::any_of(needed, [&](int j) { return std::isnan(chunk.cells[j][row]); });
    });
  }
  if (usable.size() == 0) return {};
  if (open.empty()) return {{Gaps(), usable}};
  std::vector<Gaps> patterns;
  std::vector<std::ptrdiff_t> pattern_of(chunk.cells[0].rows);
  Gaps gaps;
  for (int i = 0; i < usable.size(); ++i) {
    gaps.clear();
    std::ranges::copy_if(open, std::back_inserter(gaps),
                         [&](int j) { return std::isnan(chunk.cells[j][usable[i]]); });
    pattern_of[usable[i]] = std::ranges::find(patterns, gaps) - patterns.begin();
    if (pattern_of[usable[i]] == std::ssize(patterns)) patterns.push_back(gaps);
    check_strata(contents, patterns, job);
  }
  std::map<Gaps, RowSet> strata;
  for (int p = 0; p < std::ssize(patterns); ++p)
    (strata[patterns[p]] = usable).remove_if([&](int row) { return pattern_of[row] != p; });
  return strata;
}

}  // namespace

Contents digest_chunk(const Dataset& chunk, const Contents& earlier, std::size_t first_row,
                      Job& job) {
  const ChunkColumns columns = read_chunk(chunk, earlier, job);
  Contents contents{earlier.options, columns.profiles, earlier.roles, earlier.pairs};
  contents.rows = static_cast<double>(chunk.rows());
  contents.weightless_rows = contents.rows - columns.rows.size();
  const std::vector<Profile> known = earlier.profiles_with(contents, job);
  std::vector<bool> is_coded(known.size());
  for (int j = 0; j < std::ssize(known); ++j) {
    is_coded[j] =
        known[j].kind != Profile::Kind::unused && !known[j].uncoded && j != earlier.roles.weights;
  }
  for (const auto& [gaps, rows] : stratify(columns, contents, known, job))
    contents.strata[gaps] =
        StratumDigester(columns, rows, contents).digest(is_coded, first_row, job);
  return contents;
}

}  // namespace varsieve::pooling
