#include "io/table_reader.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "base/text.hpp"
#include "data/cell.hpp"
#include "io/decoding.hpp"
#include "io/table_columns.hpp"
#include "io/table_error.hpp"
#include "io/table_layout.hpp"
#include "io/text_blocks.hpp"
#include "io/total_row.hpp"

namespace varsieve::io {
namespace {

Dataset parse(std::string_view text, const std::string& source, const ReadOptions& options,
              Job& job) {
  Bytes decoded;
  if (Source bytes = source_of_bytes(text); decode(bytes, options, job)) {
    decoded = drain(bytes, job);
    text = decoded.view;
  }
  consume(text, "\uFEFF");
  if (options.keep_empty_rows) text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  const std::vector<TextBlock> blocks = split_into_blocks(text, job);
  constexpr int table_and_working_copy = 2;
  const Layout layout = find_layout(text, options, job);
  const std::size_t columns = layout.names.size();
  const std::size_t rows = std::min(blocks.back().end.line, text.size() / columns);
  require_room_for(static_cast<double>(rows), static_cast<double>(columns),
                   "This needs the rows themselves.", table_and_working_copy);
  Dataset data = read_columns(text, blocks, layout, options, job).table;
  data.source = source;
  drop_total_row(data, {}, job);
  return data;
}

}  // namespace

Dataset parse_table(std::string_view bytes, const std::string& source, const ReadOptions& options,
                    Job& job) {
  return naming_source(source, [&] { return parse(bytes, source, options, job); });
}

Dataset read_table(const std::string& path, const ReadOptions& options, Job& job) {
  const std::string source = source_name(path);
  return naming_source(source,
                       [&] { return parse(read_bytes(path, job).view, source, options, job); });
}

}  // namespace varsieve::io
