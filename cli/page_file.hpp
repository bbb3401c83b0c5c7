#pragma once

#include "cli/arguments.hpp"
#include "io/output_file.hpp"

namespace varsieve::cli {

/// The page that `--html` asks for.
class PageFile {
 public:
  /// Throws `InputError` if it cannot be written, or would replace a file that is not a page.
  explicit PageFile(const Request& request);

  void write(const Value& result) const;

 private:
  std::string verb_;
  Provenance provenance_;
  io::OutputFile file_;
};

}  // namespace varsieve::cli
