#include <cstdio>
#include <exception>
#include <new>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "varsieve/error.hpp"

namespace {

int fail(const char* message, int status) {
  std::fprintf(stderr, "varsieve: %s\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  varsieve::cli::catch_file_signals();
  try {
    varsieve::cli::carry_out(varsieve::cli::parse_arguments({argv + 1, argv + argc}));
    return 0;
  } catch (const varsieve::InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("Out of memory. Under a cap on memory, fewer --threads may help.", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
