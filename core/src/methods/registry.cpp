#include <algorithm>
#include <array>
#include <cassert>

#include "methods/dantzig/dantzig.hpp"
#include "methods/exact/exact.hpp"
#include "methods/lars/lars.hpp"
#include "methods/method.hpp"
#include "methods/penalized/penalized.hpp"
#include "methods/stepwise/stepwise.hpp"
#include "methods/stochastic/stochastic.hpp"

namespace varsieve {
namespace {

constexpr std::array methods{
    Method{"auto", search_within_budget, Coverage::all_terms},
    Method{"exact", search_exactly, Coverage::all_terms},
    Method{"forward", search_forward, Coverage::few_terms, true, false},
    Method{"backward", search_backward, Coverage::all_terms, false, true},
    Method{"stepwise", search_stepwise, Coverage::few_terms, true, true},
    Method{.name = "local", .search = search_stochastically, .stochastic = true},
    Method{.name = "anneal", .search = search_stochastically, .stochastic = true},
    Method{.name = "genetic", .search = search_stochastically, .stochastic = true},
    Method{.name = "tabu", .search = search_stochastically, .stochastic = true},
    Method{.name = "lar", .trace = trace_least_angle},
    Method{.name = "lasso", .trace = trace_lasso, .whole_terms = true},
    Method{.name = "scad", .trace = trace_scad, .whole_terms = true},
    Method{.name = "mcp", .trace = trace_mcp, .whole_terms = true},
    Method{.name = "dantzig", .trace = trace_dantzig},
};

}  // namespace

std::vector<std::string> method_names(std::string_view verb) {
  std::vector<std::string> names;
  names.reserve(methods.size());
  for (const Method& method : methods) {
    const bool suits =
        verb == "path" ? method.trace != nullptr : verb == "select" || method.stochastic;
    if (suits || method.name == "auto") names.emplace_back(method.name);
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
