// Usage: varsieve_timer ARRAY ROWS VERB OPTIONS
//
// Times a verb on a file of doubles, column after column with the response last. OPTIONS is JSON.
// Prints the least CPU and elapsed seconds of a few runs, and the result.

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "base/constants.hpp"
#include "io/json.hpp"
#include "varsieve/varsieve.hpp"

namespace {

using namespace varsieve;

void time_verb(const std::string& path, std::size_t rows, const std::string& verb,
               const std::string& options_text) {
  std::vector<double> cells(std::filesystem::file_size(path) / sizeof(double));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(cells.data()),
            std::ssize(cells) * std::streamsize{sizeof(double)});
  const std::span all(cells);
  const Inputs inputs{Dataset::from_arrays(all.first(all.size() - rows), all.last(rows))};
  std::istringstream stream(options_text);
  const Record options = io::parse_json(stream).record();

  using Clock = std::chrono::steady_clock;
  double cpu = infinity;
  double elapsed = infinity;
  Value result;
  for (int runs = 0; runs == 0 || (runs < 20 && runs * cpu < 2); ++runs) {
    const std::clock_t cpu_start = std::clock();
    const Clock::time_point start = Clock::now();
    result = run(verb, inputs, options);
    cpu = std::min(cpu, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    elapsed = std::min(elapsed, std::chrono::duration<double>(Clock::now() - start).count());
  }
  std::cout << io::to_json(Record{{"cpu", cpu}, {"elapsed", elapsed}, {"result", result}});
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
