#include "columns.hpp"

#include <nanobind/ndarray.h>

#include <cstdint>
#include <span>
#include <string>

#include "values.hpp"

namespace varsieve::python {
namespace {

using Cells = nb::ndarray<const double, nb::ndim<2>, nb::device::cpu>;

template <class T>
std::span<const T> borrow_vector(nb::handle array) {
  using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
  const auto vector = nb::cast<Vector>(array, /*convert=*/false);
  return {vector.data(), vector.size()};
}

/// The name of a block's column `j`, which comes after `columns`.
std::string name_at(nb::handle names, std::size_t j, const std::vector<Column>& columns) {
  return names.is_none() ? "x" + std::to_string(columns.size() + 1) : from_str(names[j]);
}

Column::Kind kind_named(const std::string& name) {
  if (name == "numeric") return Column::Kind::numeric;
  return name == "text" ? Column::Kind::text : Column::Kind::factor;
}

void append_dense(nb::handle block, std::vector<Column>& columns) {
  const auto cells = nb::cast<Cells>(block.attr("cells"), /*convert=*/false);
  const nb::object names = block.attr("names");
  const Column::Kind kind = kind_named(from_str(block.attr("kind")));
  const std::vector<std::string> levels = from_python(block.attr("levels")).texts();
  for (std::size_t j = 0; j < cells.shape(1); ++j) {
    columns.push_back({
        .name = name_at(names, j, columns),
        .kind = kind,
        .cells = cells.data() + static_cast<std::ptrdiff_t>(j) * cells.stride(1),
        .stride = cells.stride(0),
        .rows = cells.shape(0),
        .levels = levels,
    });
  }
}

void append_sparse(nb::handle block, std::vector<Column>& columns) {
  const nb::object cells = block.attr("cells");
  const nb::object names = block.attr("names");
  const auto height = nb::cast<std::size_t>(cells.attr("shape")[0]);
  const auto starts = borrow_vector<std::int64_t>(cells.attr("starts"));
  const auto rows = borrow_vector<int>(cells.attr("rows"));
  const auto values = borrow_vector<double>(cells.attr("values"));
  for (std::size_t j = 0; j + 1 < starts.size(); ++j) {
    columns.push_back(Column::sparse(name_at(names, j, columns), height,
                                     rows.subspan(starts[j], starts[j + 1] - starts[j]),
                                     values.data() + starts[j]));
  }
}

}  // namespace

Dataset to_dataset(const nb::list& blocks) {
  std::size_t width = 0;
  for (const nb::handle block : blocks)
    width += nb::cast<std::size_t>(block.attr("cells").attr("shape")[1]);
  Dataset data;
  data.columns.reserve(width);
  for (const nb::handle block : blocks) {
    const auto append = nb::hasattr(block.attr("cells"), "starts") ? append_sparse : append_dense;
    append(block, data.columns);
  }
  return data;
}

}  // namespace varsieve::python
