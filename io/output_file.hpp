#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace varsieve::io {

/// A file that appears whole or not at all.
class OutputFile {
 public:
  /// Throws `InputError` if `path` cannot be written or is the file `input`, where "-" is standard
  /// input. Make one before long work, so that the work is not lost to a mistyped path.
  OutputFile(const std::string& path, const std::string& input);

  /// Throws `std::system_error` on failure, and leaves any earlier file as it was.
  void write(std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace varsieve::io
