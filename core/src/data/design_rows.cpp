// The designs that hold other rows of the same terms.

#include <algorithm>

#include "data/complete_rows.hpp"
#include "data/design.hpp"

namespace varsieve {

/// `times` takes a place among the rows.
void Design::keep_rows(const std::function<int(int)>& times) {
  std::vector<double> weights;
  std::vector<int> counts;
  int place = 0;
  is_resample_ = true;
  frame_.rows.remove_if([&](int /*row*/) {
    const int copies = times(place);
    if (copies > 0) {
      weights.push_back(copies * (weights_.empty() ? 1 : weights_[place]));
      counts.push_back(copies * count(place));
    }
    ++place;
    return copies == 0;
  });
  const bool plain =
      std::all_of(counts.begin(), counts.end(), [](int count) { return count == 1; });
  if (!plain || !weights_.empty()) weights_ = std::move(weights);
  counts_ = plain ? std::vector<int>() : std::move(counts);
  weigh_rows();
}

Design Design::without_rows(const std::function<bool(int)>& unwanted, int threads) const {
  Design part = *this;
  part.keep_rows([&](int place) { return unwanted(place) ? 0 : 1; });
  part.scale_columns({}, threads);
  return part;
}

Design Design::recounted(std::span<const int> counts, int threads) const {
  Design part = *this;
  part.weights_.assign(rows(), 1 / weight_unit_);
  part.counts_.clear();
  part.keep_rows([&](int place) { return counts[place]; });
  part.scale_columns({}, threads);
  return part;
}

Design Design::unpacked(int bundle) const {
  Design whole = *this;
  whole.counts_.clear();
  whole.weights_.clear();
  whole.origins_.clear();
  for (int place = 0; place < rows(); ++place) {
    const int pieces = (count(place) - 1) / bundle + 1;
    for (int piece = 0; piece < pieces; ++piece) {
      whole.counts_.push_back(count(place) / pieces + (piece < count(place) % pieces ? 1 : 0));
      whole.weights_.push_back(whole.counts_.back() / weight_unit_);
      whole.origins_.push_back(frame_.rows[place]);
    }
  }
  for (Column& cells : whole.frame_.cells) {
    std::vector<double> copies(whole.origins_.size());
    std::ranges::transform(whole.origins_, copies.begin(), [&](int row) { return cells[row]; });
    const Column::Kind kind = cells.kind;
    cells = Column::numbers(cells.name, std::move(copies));
    cells.kind = kind;
  }
  whole.frame_.rows = RowSet(static_cast<int>(whole.origins_.size()));
  whole.sparse_ = false;
  whole.is_resample_ = true;
  whole.are_counts_independent_ = false;
  whole.weigh_rows();
  return whole;
}

Design Design::resampled(std::span<const int> counts, int threads) const {
  Design part = *this;
  part.are_counts_independent_ = false;
  part.keep_rows([&](int place) { return counts[place]; });
  Sample sample{.frame = std::move(part.frame_), .weights = part.weights_};
  settle_levels(sample);
  set_codings(sample, terms());
  part.frame_ = std::move(sample.frame);
  part.lay_out_columns();
  part.scale_columns({}, threads);
  return part;
}

Design Design::summarized(Moments moments, int rows, int observations) const {
  Design part = *this;
  part.frame_.rows = RowSet(rows);
  part.frame_.cells.clear();
  part.observations_ = observations;
  part.total_weight_ = moments.total_weight;
  for (std::size_t j = 0; j < columns_.size(); ++j)
    part.columns_[j].offset = moments.means[j] - columns_[j].shift;
  part.gram_ = std::make_shared<Matrix>(std::move(moments.gram));
  return part;
}

}  // namespace varsieve
