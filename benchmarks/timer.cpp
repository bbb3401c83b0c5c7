// Usage: varsieve_timer ARRAY ROWS VERB OPTIONS
//
// Times a verb on a file of doubles, column after column with the response last. OPTIONS is JSON.
// Prints the least CPU and elapsed seconds of a few runs, the peak bytes that the first run
// needed beyond its input, and the result.

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>

#include "base/constants.hpp"
#include "io/json.hpp"
#include "varsieve/varsieve.hpp"

namespace {

using namespace varsieve;

/// Not a number outside Linux. getrusage will not do: its peak starts at that of the parent.
double peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    double kibibytes = 0;
    if (word == "VmHWM:" && status >> kibibytes) return 1024 * kibibytes;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

void time_verb(const std::string& path, std::size_t rows, const std::string& verb,
               const std::string& options_text) {
  std::vector<double> cells(std::filesystem::file_size(path) / sizeof(double));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(cells.data()),
            std::ssize(cells) * std::streamsize{sizeof(double)});
  const double input_bytes = peak_resident_bytes();
  const std::span all(cells);
  const Inputs inputs{Dataset::from_arrays(all.first(all.size() - rows), all.last(rows))};
  std::istringstream stream(options_text);
  const Record options = io::parse_json(stream).record();

  using Clock = std::chrono::steady_clock;
  double cpu = infinity;
  double elapsed = infinity;
  double extra_bytes = 0;
  Value result;
  for (int runs = 0; runs == 0 || (runs < 20 && runs * cpu < 2); ++runs) {
    const std::clock_t cpu_start = std::clock();
    const Clock::time_point start = Clock::now();
    result = run(verb, inputs, options);
    cpu = std::min(cpu, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    elapsed = std::min(elapsed, std::chrono::duration<double>(Clock::now() - start).count());
    if (runs == 0) extra_bytes = peak_resident_bytes() - input_bytes;
  }
  std::cout << io::to_json(
      Record{{"cpu", cpu}, {"elapsed", elapsed}, {"extra_bytes", extra_bytes}, {"result", result}});
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv, argv + argc);
    time_verb(arguments.at(1), std::stoul(arguments.at(2)), arguments.at(3), arguments.at(4));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
