#include "columns.hpp"

#include <nanobind/ndarray.h>

#include <string>

#include "values.hpp"

namespace varsieve::python {
namespace {

using Cells = nb::ndarray<const double, nb::ndim<2>, nb::device::cpu>;

Column::Kind kind_named(const std::string& name) {
  if (name == "numeric") return Column::Kind::numeric;
  return name == "text" ? Column::Kind::text : Column::Kind::factor;
}

void append_block(nb::handle block, std::vector<Column>& columns) {
  const auto cells = nb::cast<Cells>(block.attr("cells"), /*convert=*/false);
  const nb::object names = block.attr("names");
  const Column::Kind kind = kind_named(from_str(block.attr("kind")));
  const std::vector<std::string> levels = from_python(block.attr("levels")).texts();
  for (std::size_t j = 0; j < cells.shape(1); ++j) {
    columns.push_back({
        .name = names.is_none() ? "x" + std::to_string(columns.size() + 1) : from_str(names[j]),
        .kind = kind,
        .cells = cells.data() + static_cast<std::ptrdiff_t>(j) * cells.stride(1),
        .stride = cells.stride(0),
        .rows = cells.shape(0),
        .levels = levels,
    });
  }
}

}  // namespace

Dataset to_dataset(const nb::list& blocks) {
  std::size_t width = 0;
  for (const nb::handle block : blocks)
    width += nb::cast<std::size_t>(block.attr("cells").attr("shape")[1]);
  Dataset data;
  data.columns.reserve(width);
  for (const nb::handle block : blocks) append_block(block, data.columns);
  return data;
}

}  // namespace varsieve::python
