#pragma once

#include <map>
#include <mutex>

#include "experiments/analyst.hpp"
#include "experiments/screening/groups.hpp"
#include "experiments/study/conclusion.hpp"
#include "experiments/study/world.hpp"

namespace varsieve {

/// Designs for stage 2, each found once. One depends only on its model and the seed, so it does
/// not matter which replicate asks first. Threads may share it.
class SecondStages {
 public:
  explicit SecondStages(int seed) : seed_(seed) {}

  Matrix levels_for(const EffectModel& model, Job& job);

 private:
  int seed_;
  std::mutex mutex_;
  std::map<EffectModel, Matrix> known_;
  double cells_ = 0;
};

/// The settings of the method `group`.
struct GroupSettings {
  std::optional<int> groups = {};
  bool classical = false;
  /// The chance that the experimenter knows the sign of a main effect.
  double known_signs = 0;

  void describe(auto& field) {
    field("groups", groups, AtLeast{2}, "");
    field("classical", classical, "");
    field("known_signs", known_signs, Between{0, 1}, "");
  }
};

/// Group screening from start to finish, in one world. Threads may share it.
class TwoStage {
 public:
  /// `clauses` are "group", then perhaps a method for both stages, or one for each.
  TwoStage(std::span<const Clause> clauses, const Options& shared, const World& world, Job& job);
  TwoStage(const TwoStage&) = delete;
  TwoStage& operator=(const TwoStage&) = delete;

  Conclusion run(const TrueEffects& truth, int replicate, SecondStages& designs, Job& job) const;
  /// The mean number of runs in both stages, over so many replicates.
  double mean_runs(int replicates, Job& job) const;

 private:
  struct Carried {
    Grouping grouping;
    EffectModel model;
  };

  Grouping deal(int replicate) const;
  Carried run_first_stage(const TrueEffects& truth, int replicate, Stream& errors, Job& job) const;

  const World& world_;
  GroupSettings settings_;
  Recipe first_recipe_;
  Recipe second_recipe_;
  Layout first_;
  Analyst first_analyst_;
};

}  // namespace varsieve
