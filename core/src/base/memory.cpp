#include "base/memory.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "base/constants.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {
namespace {

std::string in_gibibytes(double bytes) {
  return concat(fixed(bytes / 0x1p30, 1), " GiB");
}

}  // namespace

double usable_memory() {
  double bytes = infinity;
#ifndef _WIN32
  bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  if (double limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
    bytes = std::min(bytes, limit);
#endif
  return bytes;
}

bool has_room_for(double rows, double columns, int copies) {
  return rows * columns <= limits::working_cells &&
         rows * columns * copies * sizeof(double) <= usable_memory();
}

void require_room_for(double rows, double columns, std::string_view reason, int copies) {
  if (has_room_for(rows, columns, copies)) return;
  const double needed = rows * columns * copies * sizeof(double);
  const std::string obstacle = needed > usable_memory()
                                   ? concat("there is ", in_gibibytes(usable_memory()))
                                   : concat("the limit is ", limits::working_cells, " cells");
  throw InputError(concat(reason, " Holding ", fixed(rows, 0), " rows of ", fixed(columns, 0),
                          " columns would take about ", in_gibibytes(needed), " of memory, and ",
                          obstacle, ". Use a sample of the rows, or fewer columns."));
}

}  // namespace varsieve
