#pragma once

#include <nanobind/nanobind.h>

#include "varsieve/dataset.hpp"

namespace varsieve::python {

/// A table that borrows the cells of a list of `varsieve._columns.Block`, which must outlive it.
Dataset to_dataset(const nanobind::list& blocks);

}  // namespace varsieve::python
