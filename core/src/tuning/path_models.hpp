#pragma once

#include <map>

#include "logistic/logistic_refit.hpp"
#include "methods/path.hpp"
#include "model/leaderboard.hpp"
#include "numeric/gram_factor.hpp"
#include "tuning/proposal.hpp"

namespace varsieve {

/// The models that a path offers: one for each *setting*, which is a point and, for the Dantzig
/// selector, a threshold on its coefficients. Each is the penalised fit itself, or the
/// unpenalised fit of its terms, as the options say.
class PathModels {
 public:
  /// A path that ended early repeats its last point, up to `points`.
  PathModels(const Design& design, WorkingSet& set, const PathRequest& request, const Path& path,
             int points);

  int count() const { return points_ * static_cast<int>(thresholds_.size()); }
  /// One for each setting. Its loss is infinite if some of its terms are redundant.
  std::vector<Proposal> proposals();
  /// The same without the settings whose refit repeats an earlier one, as most thresholds do.
  std::vector<Proposal> distinct_proposals();
  /// The same, but a costly refit that could not enter `board` is spared, and has infinite loss
  /// too.
  std::vector<Proposal> distinct_proposals(Leaderboard board, int max_size, Job& job);
  LinearFit fit(int setting);
  /// Fits this close are exact: inner products cannot resolve a smaller RSS.
  double exact_rss() const;

 private:
  struct Solution {
    std::vector<int> columns = {};
    std::vector<double> values = {};
    double loss = 0;
    int rank = 0;
    bool redundant = false;
  };

  Proposal proposal(int setting);
  std::size_t place_of(int setting) const;
  const PathPoint& point_of(int setting) const { return path_.points[place_of(setting)]; }
  /// Those that pass the setting's threshold.
  void list_columns(int setting, std::vector<int>& columns) const;
  Subset terms_at(int setting) const;
  const Solution& refit(const Subset& terms);
  void move_factor_to(const std::vector<int>& columns);

  const Design& design_;
  WorkingSet& set_;
  const PathRequest& request_;
  const Path& path_;
  int points_;
  bool penalized_;
  std::vector<double> thresholds_;
  /// For each point, what a threshold is compared with for each of its columns.
  std::vector<std::vector<double>> sizes_;
  GramFactor factor_;
  std::optional<LogisticRefit> logistic_;
  std::map<Subset, Solution> refits_;
};

}  // namespace varsieve
