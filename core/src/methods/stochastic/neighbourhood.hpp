#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/job.hpp"
#include "methods/stochastic/landscape.hpp"

namespace varsieve {

/// Which moves a search may make.
class Neighbourhood {
 public:
  /// Takes a move and its score, and may lower the ceiling of the scan.
  using Visitor = std::function<void(std::span<const int> move, double score)>;

  /// `auto` has the moves of `flip_swap`, but draws flips as often as swaps.
  explicit Neighbourhood(std::string_view name);

  bool is_automatic() const { return balanced_; }
  /// Visits every move that scores below `ceiling`, unless the job stops.
  void scan(Landscape& landscape, const double& ceiling, const Visitor& visit, Job& job) const;
  /// One move, all being equally likely. Empty if there is none. Given a `pool`, a move flips only
  /// terms of that, or swaps one of them in.
  std::vector<int> draw(const Landscape& landscape, Random& random,
                        std::span<const int> pool = {}) const;
  /// The chance that `draw` gives `move`, if the pool holds every term of the model.
  double chance(const Landscape& landscape, std::span<const int> move, int pool_size) const;
  /// Why these moves cannot lead from every allowed model to every other, if they cannot.
  std::optional<std::string> obstacle(const Constraints& constraints, int terms) const;

 private:
  /// In proportion to the chances of a swap, and of flipping one term, two, or three.
  std::array<double, 4> weights(double terms, double size) const;

  /// Whether a move may flip exactly one term, two, or three.
  std::array<bool, 3> flips_{};
  bool swaps_ = false;
  bool balanced_ = false;
};

}  // namespace varsieve
