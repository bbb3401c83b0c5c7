#include "io/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::io {
namespace {

namespace fs = std::filesystem;

/// Those of the file being replaced, or those that a new file would get.
mode_t permissions_for(const fs::path& path) {
  struct stat existing {};
  if (stat(path.c_str(), &existing) == 0) return existing.st_mode & 0777U;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666U & ~mask;
}

bool write_all(int file, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = ::write(file, contents.data(), contents.size());
    if (written < 0) return false;
    contents.remove_prefix(written);
  }
  return true;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const std::string& input) {
  const auto refuse = [&](std::string_view reason) {
    throw InputError(concat("Cannot write ", quote(path), ": ", reason, "."));
  };
  std::error_code error;
  path_ = fs::weakly_canonical(fs::absolute(path, error), error);  // Writes through a link.
  if (error || path.empty()) refuse("that is not a usable path");
  if (fs::equivalent(path_, input == "-" ? "/dev/stdin" : input, error)) refuse("it is the input");
  if (fs::exists(path_, error)) {
    if (!fs::is_regular_file(path_, error)) refuse("it is not a regular file");
    if (access(path_.c_str(), W_OK) != 0) refuse("it is read-only");
  }
  if (!fs::is_directory(path_.parent_path(), error)) refuse("its folder does not exist");
  if (access(path_.parent_path().c_str(), W_OK) != 0) refuse("its folder is read-only");
}

void OutputFile::write(std::string_view contents) const {
  std::string draft = (path_.parent_path() / ".varsieve-XXXXXX").string();
  const int file = mkstemp(draft.data());
  const bool written = file >= 0 && write_all(file, contents) &&
                       fchmod(file, permissions_for(path_)) == 0 && fsync(file) == 0 &&
                       std::rename(draft.c_str(), path_.c_str()) == 0;
  const int cause = errno;
  if (file >= 0) close(file);
  if (written) return;
  unlink(draft.c_str());
  throw std::system_error(cause, std::generic_category(), "Cannot write " + quote(path_.string()));
}

}  // namespace varsieve::io
