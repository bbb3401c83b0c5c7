#pragma once

#include "methods/method.hpp"

namespace varsieve {

/// Branch and bound, to the end or until the job stops. The result does not depend on the number
/// of threads.
SearchResult search_exactly(const Search& search, Job& job);

/// The same, within a few seconds' work. Work is counted, not timed, so the result repeats.
SearchResult search_within_budget(const Search& search, Job& job);

}  // namespace varsieve
