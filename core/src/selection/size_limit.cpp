#include "selection/size_limit.hpp"

#include <algorithm>
#include <cmath>

#include "methods/walk.hpp"
#include "numeric/distributions.hpp"

namespace varsieve {
namespace {

/// On the scale of -2 log probability: about one chance in 20,000.
constexpr double beyond_doubt = 20;

/// EBIC, but with the residual degrees of freedom in place of n. That is what the chance of so good
/// a fit depends on, so unlike EBIC this does not favour models that are close to saturated.
/// A deviance is charged likewise for every split of the rows that the model could have made.
double cautious_score(const Candidate& model, const CriterionInputs& inputs) {
  const double search = 2 * log_choose(inputs.candidates + inputs.screened, model.size());
  if (inputs.deviance) {
    const int rows = static_cast<int>(inputs.rows);
    return model.fit.loss + 2 * log_choose(rows, std::min(model.fit.df, rows / 2)) + search;
  }
  return (inputs.rows - model.fit.df) * std::log(model.fit.loss / inputs.null_loss) +
         model.fit.df * std::log(inputs.rows) + search;
}

/// Strong effects leave few rows in doubt, and a few noise terms can then finish the separation.
/// So the rule for the limit holds from each model on, with its deviance for what is left to place.
int limit_short_of_separation(std::span<const Candidate> models, const CriterionInputs& inputs) {
  const Shape shape{.rows = static_cast<int>(inputs.rows),
                    .terms = inputs.candidates,
                    .columns = inputs.candidates,
                    .screened = inputs.screened};
  int limit = inputs.candidates;
  for (const Candidate& model : models) {
    const int spare = std::max(most_terms_unseparated(shape, model.fit.loss / 2), 2);
    limit = std::min(limit, model.size() + spare);
  }
  return limit;
}

void lower_limit_for(std::span<const Candidate> models, const Settings& settings,
                     Constraints& constraints) {
  if (!settings.inputs.deviance) return;
  const int limit = limit_short_of_separation(models, settings.inputs);
  const int least = std::max(static_cast<int>(constraints.kept.size()), constraints.min_size);
  constraints.max_size = std::min(constraints.max_size, std::max(limit, least));
}

}  // namespace

int lookout_size(const Settings& settings, const Constraints& constraints) {
  if (!settings.limited) return constraints.max_size;
  const int furthest =
      std::min({3 * constraints.max_size, static_cast<int>(settings.inputs.rows) / 2,
                settings.inputs.candidates});
  return std::max(furthest, constraints.max_size);
}

std::vector<Candidate> look_past_limit(const Search& search, const Settings& settings, Job& job) {
  Constraints wider = search.constraints;
  wider.max_size = lookout_size(settings, wider);
  const Search lookout{search.problem, search.criterion, wider, search.options};
  Walk walk(lookout, job);
  std::vector<Candidate> models{walk.model()};
  // Many effects that are each small explain little until most are in, so it goes all the way.
  for (const bool forward : {true, false}) {
    while (!job.should_stop() && !(forward && walk.is_exact())) {
      const std::optional<Move> move = walk.best(forward ? walk.additions() : walk.removals());
      if (!move) break;
      walk.make(*move);
      models.push_back(walk.model());
    }
  }
  return models;
}

void raise_limit_for(std::span<const Candidate> models, const Settings& settings,
                     Constraints& constraints) {
  if (!settings.limited) return;
  const CriterionInputs& inputs = settings.inputs;
  double within = infinity;
  double beyond = infinity;
  int size = 0;
  for (const Candidate& model : models) {
    const double score = cautious_score(model, inputs);
    if (model.size() <= constraints.max_size) within = std::min(within, score);
    if (model.size() <= constraints.max_size || model.fit.df > inputs.max_df || score >= beyond)
      continue;
    beyond = score;
    size = model.size();
  }
  if (!(beyond < within - beyond_doubt)) return lower_limit_for(models, settings, constraints);
  const int spare = (constraints.max_size - static_cast<int>(constraints.kept.size())) / 2;
  constraints.max_size = std::min({size + spare, inputs.max_df - 1, inputs.candidates});
}

}  // namespace varsieve
