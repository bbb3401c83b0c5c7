#pragma once

#include <optional>

#include "cli/commands.hpp"
#include "io/table_stream.hpp"

namespace varsieve::cli {

/// The files of a request, read in chunks as one table.
class TableFiles {
 public:
  /// A chunk of text this large, and its cells, leave the program well within 200 MB.
  static constexpr std::size_t chunk_bytes = 16 << 20;

  /// Both must outlive this.
  TableFiles(const Request& request, Job& job);

  bool has_ended() const { return stream_->has_ended() && place_ + 1 == request_.files.size(); }
  /// False if any is a pipe.
  bool can_be_reread() const { return size_.has_value(); }
  /// Whether there is one, which can be mapped into memory as it is.
  bool is_one_plain_file() const;
  double columns() const { return static_cast<double>(stream_->columns()); }
  double rows_read() const { return rows_; }
  std::size_t bytes_read() const { return earlier_bytes_ + stream_->bytes_parsed(); }
  /// An estimate from the files' sizes or, for a pipe, the rows so far.
  double rows_expected() const { return has_ended() ? rows_ : std::max(rows_, estimate_); }

  Dataset next();

 private:
  void open();

  const Request& request_;
  Job& job_;
  std::optional<std::size_t> size_ = 0;
  std::optional<io::TableStream> stream_;
  std::size_t place_ = 0;
  std::size_t earlier_bytes_ = 0;
  double rows_ = 0;
  double estimate_ = 0;
};

}  // namespace varsieve::cli
