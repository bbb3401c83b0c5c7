#pragma once

#include <cpp11/R.hpp>

#include "varsieve/dataset.hpp"

namespace varsieve::r {

/// Reads a list of named columns and unnamed matrices, each dense or a valid `dgCMatrix`. Doubles
/// are borrowed, so `table` must outlive the result.
Dataset dataset_from_r(SEXP table);

}  // namespace varsieve::r
