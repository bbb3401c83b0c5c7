#include "cli/table_files.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "io/table_error.hpp"

namespace varsieve::cli {

TableFiles::TableFiles(const Request& request, Job& job) : request_(request), job_(job) {
  for (const std::string& path : request.files) {
    std::error_code error;
    // A mistyped name is found before hours are spent on the others.
    if (&path != request.files.data() && path != "-" && !std::filesystem::exists(path, error)) {
      throw InputError(concat("There is no file ", quote(path),
                              ". An option takes one value; repeat it to give several."));
    }
    const std::optional<std::size_t> size = io::size_of_file(path);
    size_ = size && size_ ? std::optional(*size_ + *size) : std::nullopt;
  }
  open();
  estimate_ = stream_->lines_per_byte() * static_cast<double>(size_.value_or(0));
}

void TableFiles::open() {
  const std::string& path = request_.files[place_];
  const std::string name = io::source_name(path);
  stream_.emplace(io::naming_source(name, [&] { return io::source_of_file(path); }), name,
                  request_.reading, job_);
}

bool TableFiles::is_one_plain_file() const {
  return request_.files.size() == 1 && can_be_reread() && stream_->is_plain();
}

Dataset TableFiles::next() {
  if (stream_->has_ended()) {
    earlier_bytes_ = bytes_read();
    ++place_;
    open();
  }
  // A chunk with several times as many rows as columns is far cheaper to digest.
  const std::size_t tall_enough = 48 * stream_->columns() * stream_->columns();
  // Each row costs some tens of bytes besides its cells, which tells when rows are very short.
  constexpr double most_rows = 1 << 20;
  const auto bytes = static_cast<double>(std::clamp(tall_enough, chunk_bytes, 8 * chunk_bytes));
  Dataset chunk = stream_->next(
      static_cast<std::size_t>(std::min(bytes, most_rows / stream_->lines_per_byte())));
  rows_ += static_cast<double>(chunk.rows());
  return chunk;
}

}  // namespace varsieve::cli
