#pragma once

#include <optional>
#include <span>

#include "selection/settings.hpp"

/// The automatic limit on size keeps noise out, but must not hide a real model. So a search first
/// looks past it, and it is raised if a larger model there is beyond all doubt.
namespace varsieve {

/// How far past the limit to look.
int lookout_size(const Settings& settings, const Constraints& constraints);

/// The models met on the way up to that size by forward selection, and on the way back down.
std::vector<Candidate> look_past_limit(const Search& search, const Settings& settings, Job& job);

/// Raises the limit if one of `models` calls for that, and otherwise lowers it if they show that it
/// leaves room for noise.
void raise_limit_for(std::span<const Candidate> models, const Settings& settings,
                     Constraints& constraints);

}  // namespace varsieve
