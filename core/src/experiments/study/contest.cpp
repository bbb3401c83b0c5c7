#include "experiments/study/contest.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

Entrant::Entrant(std::string_view text, const Options& shared) : clauses(parse_clauses(text)) {
  if (!is_two_stage() && clauses.size() > 1) {
    throw InputError(concat(quote(text),
                            " names more than one method. Give each on its own, and "
                            "write its options as NAME=VALUE."));
  }
  for (Clause& clause : clauses) {
    const auto own =
        std::stable_partition(clause.settings.begin(), clause.settings.end(),
                              [](const auto& setting) { return setting.first != "most_factors"; });
    Clause{clause.word, {own, clause.settings.end()}}.apply_to(OptionSet(*this));
    clause.settings.erase(own, clause.settings.end());
  }
  std::vector<std::string> parts;
  for (const Clause& clause : clauses)
    parts.push_back(is_two_stage() && parts.empty() ? clause.text() : Recipe(clause, shared).name);
  name = join(parts, " ");
}

Contest::Contest(const World& world, std::span<const Entrant> entrants, Options shared,
                 const std::function<Matrix()>& design, Job& job)
    : world_(world) {
  shared.active_rate = world.prior.main_rate;
  Layout layout{world.model, {}, world.names};
  for (const Entrant& entrant : entrants) {
    Player& player = players_.emplace_back();
    if (entrant.is_two_stage()) {
      player.two_stage.emplace(entrant.clauses, shared, world, job);
      continue;
    }
    if (layout.levels.rows() == 0) layout.levels = design();
    player.analyst.emplace(player.recipe.emplace(entrant.clauses[0], shared), layout, world.k(),
                           job);
  }
  columns_ = world.model.columns(layout.levels);
}

Conclusion Contest::run(int entrant, const TrueEffects& truth, int replicate, SecondStages& designs,
                        Job& job) const {
  const Player& player = players_[entrant];
  if (player.two_stage) return player.two_stage->run(truth, replicate, designs, job);
  Stream errors = world_.stream(Stream::Use::errors, replicate);
  Finding finding = player.analyst->select(world_.respond(truth, columns_, errors), job);
  return {std::move(finding.effects), columns_.rows(), finding.proved};
}

}  // namespace varsieve
