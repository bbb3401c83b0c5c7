#include "model/size_check.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

void check_sizes(const Options& options, int kept, const SizeRoom& room, const Job& job) {
  if (options.max_size && kept > *options.max_size) {
    throw InputError(concat(count_of(kept, "term"), " must be kept, which ",
                            job.option("max_size", concat(*options.max_size)), " does not allow."));
  }
  if (std::max(kept, options.min_size) > room.possible) {
    throw InputError(concat("A model needs ", count_of(std::max(kept, options.min_size), "term"),
                            " to meet the options, but ", count_of(room.candidates, "candidate"),
                            " and ", room.rows, " rows allow at most ", room.possible, "."));
  }
}

}  // namespace varsieve
