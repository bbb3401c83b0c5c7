#include "methods/path.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve {

std::vector<int> PathRequest::unpenalized() const {
  std::vector<int> blocks;
  for (int block = 0; block < std::ssize(weights); ++block) {
    if (weights[block] == 0) blocks.push_back(block);
  }
  return blocks;
}

std::vector<double> PathRequest::levels(double largest) const {
  if (!grid.empty() || grid_size == 0) return grid;
  std::vector<double> levels{largest};
  for (int i = 1; i < grid_size && largest > 0; ++i) {
    const double share = static_cast<double>(i) / (grid_size - 1);
    levels.push_back(largest * (grid_ratio > 0 ? std::pow(grid_ratio, share) : 1 - share));
  }
  return levels;
}

PathPoint point_at(const WorkingSet& set, double level, std::span<const double> coefficients,
                   std::span<const double> gradient) {
  const Blocks& blocks = set.blocks();
  std::vector<int> active;
  active.reserve(set.held_blocks().size());
  for (const int block : set.held_blocks()) {
    const auto own = coefficients.subspan(set.position(blocks.first(block)), blocks.width(block));
    if (std::any_of(own.begin(), own.end(), [](double value) { return value != 0; }))
      active.push_back(block);
  }
  if (!std::ranges::is_sorted(active)) std::ranges::sort(active);
  PathPoint point{.level = level,
                  .blocks = static_cast<int>(active.size()),
                  .loss = set.loss(coefficients, gradient)};
  point.columns.reserve(active.size());
  point.values.reserve(active.size());
  for (const int block : active) {
    for (int column = blocks.first(block); column < blocks.end(block); ++column) {
      point.columns.push_back(column);
      point.values.push_back(coefficients[set.position(column)]);
    }
  }
  return point;
}

KnotRecorder::KnotRecorder(const PathRequest& request, double largest)
    : request_(request), grid_(request.levels(largest)), path_{.largest = largest} {}

bool KnotRecorder::reach(double level, const std::function<PathPoint(double)>& at) {
  std::vector<PathPoint>& points = path_.points;
  const auto record = [&](double where) {
    points.push_back(at(where));
    if (points.back().blocks <= request_.most_blocks) return true;
    points.pop_back();
    return false;
  };
  if (request_.wants_knots()) {
    // Tied events come one at a time, a rounding error apart, and make one knot.
    constexpr double same_knot = 1e-9;
    const bool tied = !points.empty() && level >= points.back().level * (1 - same_knot);
    return (tied || record(level)) && level > 0;
  }
  while (points.size() < grid_.size() && grid_[points.size()] >= level) {
    if (!record(grid_[points.size()])) return false;
  }
  return points.size() < grid_.size();
}

Path KnotRecorder::finish(Stop stop) {
  path_.stop = stop;
  return std::move(path_);
}

}  // namespace varsieve
