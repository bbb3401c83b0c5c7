#pragma once

#include "base/job.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// The most terms that some candidates and rows allow a model.
struct SizeRoom {
  int candidates;
  int rows;
  int possible;
};

/// Throws `InputError` if no size meets the options, with so many terms kept.
void check_sizes(const Options& options, int kept, const SizeRoom& room, const Job& job);

}  // namespace varsieve
