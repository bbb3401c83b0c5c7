#include "methods/stochastic/stochastic.hpp"

#include "methods/admission.hpp"
#include "methods/stochastic/campaign.hpp"
#include "methods/stochastic/landscapes.hpp"

namespace varsieve {
namespace {

// Work is in units of about a nanosecond.
constexpr double search_budget = 5e8;
constexpr double least_allowance = 2.5e7;

/// Searches score by updates, so what they find is fitted afresh before it is listed.
void offer_refitted(const Search& search, const Hall& hall, Leaderboard& board) {
  for (const Scored& found : hall.models()) {
    if (board.lists(found.terms)) continue;
    const Candidate model{found.terms, search.problem.fit(found.terms)};
    if (board.would_enter(model) && is_minimal(search, model)) board.offer(model);
  }
}

Campaign campaign_for(const Search& search, const Options& options, const Constraints& constraints,
                      double budget) {
  // With every size to search, a whole round of starts would far exceed the budget of each.
  const bool parallel = search.problem.has_light_states() && !options.all_sizes;
  return {options, constraints, [&] { return make_landscape(search); }, parallel,
          {},      budget,      std::max(budget / 2, least_allowance)};
}

/// `terms` with the best one more, if there is any.
std::optional<Subset> grown(const Search& search, const Subset& terms) {
  const auto landscape = make_landscape(search);
  landscape->start_at(terms);
  std::optional<Subset> best;
  double ceiling = infinity;
  landscape->scan({}, {.only_absent = true}, ceiling, [&](int term, double score) {
    if (landscape->model_after({&term, 1}).size() > terms.size() + 1) return;
    best = toggled(terms, term);
    ceiling = score;
  });
  return best;
}

/// A search steers towards one size, so each of the others gets a shorter one of its own.
void search_each_size(const Search& search, Leaderboard& board, SearchLog& log, Job& job) {
  Constraints constraints = search.constraints;
  Options options = search.options;
  options.top = 1;
  const int least = std::max(constraints.min_size, static_cast<int>(constraints.kept.size()));
  const int most = constraints.max_size;
  std::optional<Subset> last;
  for (int size = least; size <= most && !job.should_stop(); ++size) {
    constraints.min_size = constraints.max_size = size;
    Campaign campaign =
        campaign_for(search, options, constraints, search_budget / (200 + 8 * (most - least)));
    if (last && std::ssize(*last) + 1 == size && options.preset != "textbook")
      campaign.first = grown(search, *last);
    const Campaign::Outcome outcome = campaign.run(job);
    offer_refitted(search, outcome.hall, board);
    log.models_scored += outcome.log.models_scored;
    if (board.by_size()[size]) last = board.by_size()[size]->terms;
  }
}

}  // namespace

SearchResult search_stochastically(const Search& search, Job& job) {
  note_obstacle(search.options, search.constraints, search.problem.terms(), job);
  const double budget = search.options.all_sizes ? search_budget / 100 : search_budget;
  Campaign campaign = campaign_for(search, search.options, search.constraints, budget);
  if (search.options.preset != "textbook") campaign.first = search.hint;
  Campaign::Outcome outcome = campaign.run(job);
  Leaderboard board = search.empty_board();
  offer_refitted(search, outcome.hall, board);
  if (search.options.all_sizes) search_each_size(search, board, outcome.log, job);
  for (TracePoint& point : outcome.log.trace) {
    point.current = search.criterion.value(point.current);
    point.best = search.criterion.value(point.best);
  }
  return {.top = board.top(),
          .by_size = board.by_size(),
          .stop = job.stop_reason(),
          .log = std::move(outcome.log)};
}

void improve_by_tabu(const Search& search, Leaderboard& board, double budget, Job& job) {
  if (board.top().empty() || job.should_stop()) return;
  const Options options{.method = "tabu", .top = search.options.top, .seed = search.options.seed};
  Campaign campaign = campaign_for(search, options, search.constraints, budget);
  campaign.first = board.top()[0].terms;
  offer_refitted(search, campaign.run(job).hall, board);
}

}  // namespace varsieve
