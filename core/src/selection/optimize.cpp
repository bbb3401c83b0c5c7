#include "varsieve/optimize.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "methods/stochastic/campaign.hpp"
#include "methods/stochastic/landscapes.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// About thirty thousand calls of the objective.
constexpr double objective_budget = 2e8;

Subset parse_start(const std::string& bits, int terms, const Job& job) {
  if (std::ssize(bits) != terms || bits.find_first_not_of("01") != std::string::npos) {
    throw InputError(concat(job.option("start"), " needs a 0 or a 1 for each of the ",
                            count_of(terms, "item"), "."));
  }
  Subset subset;
  for (int j = 0; j < terms; ++j) {
    if (bits[j] == '1') subset.push_back(j);
  }
  return subset;
}

}  // namespace

Optimum optimize(const Objective& objective, const Options& given, const Context& context) {
  const Options options = resolve_options(given, "optimize", context.option_style);
  Job job(context, 1, options.time_limit);  // The objective may belong to Python or R.
  if (!objective || !options.items)
    throw InputError(concat("Give an objective, and the number of items, as in ",
                            job.option("items", "20"), "."));
  const int items = *options.items;
  const Constraints constraints{.min_size = options.min_size,
                                .max_size = std::min(options.max_size.value_or(items), items),
                                .parents = std::vector<std::vector<int>>(items)};
  const double sign = options.maximize ? -1 : 1;
  const auto score = [&](const Subset& subset) { return sign * objective(subset); };
  Campaign campaign{options, constraints, [&] { return make_landscape(constraints, items, score); },
                    false,   {},          objective_budget};
  if (options.start) campaign.first = parse_start(*options.start, items, job);
  note_obstacle(options, constraints, items, job);
  const Campaign::Outcome outcome = campaign.run(job);

  Optimum optimum{.method = options.method, .search = outcome.log};
  for (const Scored& found : outcome.hall.models()) {
    if (std::ssize(optimum.top) < options.top)
      optimum.top.push_back({found.terms, sign * found.score});
  }
  if (optimum.top.empty())
    throw InputError("No subset of an allowed size was found at which the objective is a number.");
  for (TracePoint& point : optimum.search.trace) {
    point.current *= sign;
    point.best *= sign;
  }
  if (job.should_stop()) {
    job.note(job.stop_code(), "The search was cut short. This is the best subset found by then.");
  }
  optimum.notes = job.notes();
  return optimum;
}

}  // namespace varsieve
