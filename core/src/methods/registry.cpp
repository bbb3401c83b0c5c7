#include <algorithm>
#include <array>
#include <cassert>

#include "methods/dantzig/dantzig.hpp"
#include "methods/exact/exact.hpp"
#include "methods/lars/lars.hpp"
#include "methods/method.hpp"
#include "methods/penalized/penalized.hpp"
#include "methods/stepwise/stepwise.hpp"
#include "methods/stochastic/run.hpp"
#include "methods/stochastic/stochastic.hpp"

namespace varsieve {
namespace {

constexpr Method stochastic(std::string_view name, std::string_view label, void (*start)(Run&)) {
  return {.name = name, .label = label, .search = search_stochastically, .stochastic = start};
}

constexpr std::array methods{
    Method{"auto", "best-subset search", search_within_budget},
    Method{"exact", "best-subset search", search_exactly},
    Method{"forward", "forward selection", search_forward, Coverage::few_terms, true, false},
    Method{"backward", "backward selection", search_backward, Coverage::all_terms, false, true},
    Method{"stepwise", "stepwise selection", search_stepwise, Coverage::few_terms, true, true},
    stochastic("local", "local search", search_locally),
    stochastic("anneal", "simulated annealing", anneal),
    stochastic("genetic", "genetic search", evolve),
    stochastic("tabu", "tabu search", search_with_tabu),
    Method{.name = "lar", .label = "least angle regression", .trace = trace_least_angle},
    Method{.name = "lasso", .label = "the lasso", .trace = trace_lasso, .whole_terms = true},
    Method{.name = "scad", .label = "SCAD", .trace = trace_scad, .whole_terms = true},
    Method{.name = "mcp", .label = "MCP", .trace = trace_mcp, .whole_terms = true},
    Method{.name = "dantzig", .label = "the Dantzig selector", .trace = trace_dantzig},
};

bool suits(const Method& method, std::string_view verb) {
  if (verb == "select" || method.name == "auto") return true;
  if (verb == "path") return method.trace != nullptr;
  return method.stochastic != nullptr || (verb == "focus" && method.name == "exact");
}

}  // namespace

std::vector<std::string> method_names(std::string_view verb) {
  std::vector<std::string> names;
  names.reserve(methods.size());
  for (const Method& method : methods) {
    if (suits(method, verb)) names.emplace_back(method.name);
  }
  return names;
}

const Method& method_named(std::string_view name) {
  const auto* found = std::find_if(methods.begin(), methods.end(),
                                   [&](const Method& method) { return method.name == name; });
  assert(found != methods.end());
  return *found;
}

}  // namespace varsieve
