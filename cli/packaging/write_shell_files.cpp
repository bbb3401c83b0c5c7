// Run by the build. It writes into the current folder.

#include <cstdio>
#include <exception>

#include "cli/packaging/shell_files.hpp"
#include "io/output_file.hpp"

int main() {
  using namespace varsieve;
  try {
    std::vector<cli::Verb> verbs = cli::verbs();
    std::erase_if(verbs, [](const cli::Verb& verb) { return verb.carry_out == nullptr; });
    io::OutputFile("varsieve.1", "").write(cli::man_page(verbs));
    io::OutputFile("varsieve.bash", "").write(cli::bash_completion(verbs));
    io::OutputFile("_varsieve", "").write(cli::zsh_completion(verbs));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
