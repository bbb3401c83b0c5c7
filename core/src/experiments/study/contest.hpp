#pragma once

#include <deque>
#include <functional>

#include "experiments/study/two_stage.hpp"
#include "varsieve/design.hpp"

namespace varsieve {

/// A method of a study.
struct Entrant {
  /// Throws `InputError` if `text` is no method.
  Entrant(std::string_view text, const Options& shared);

  bool is_two_stage() const { return clauses[0].word == "group"; }

  std::vector<Clause> clauses;
  std::string name;
  /// The setting `most_factors` keeps a slow method out of larger scenarios.
  int most_factors = limits::factors;

  void describe(auto& field) { field("most_factors", most_factors, AtLeast{2}, ""); }
};

/// Some methods, made ready to meet the replicates of one world. Threads may share it.
class Contest {
 public:
  /// `design` gives the levels of the one-stage runs, and is called only if a method needs them.
  Contest(const World& world, std::span<const Entrant> entrants, Options shared,
          const std::function<Matrix()>& design, Job& job);

  /// All one-stage methods see the same responses.
  Conclusion run(int entrant, const TrueEffects& truth, int replicate, SecondStages& designs,
                 Job& job) const;

 private:
  struct Player {
    std::optional<Recipe> recipe;
    std::optional<Analyst> analyst;
    std::optional<TwoStage> two_stage;
  };

  const World& world_;
  Matrix columns_;
  std::deque<Player> players_;
};

}  // namespace varsieve
