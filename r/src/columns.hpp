#pragma once

#include <cpp11/R.hpp>

#include "varsieve/dataset.hpp"

namespace varsieve::r {

/// The columns of `blocks`, a list of vectors and matrices, under `names`, which has one name for
/// each column. Doubles are borrowed, so `blocks` must outlive the result.
Dataset dataset_from_r(SEXP blocks, SEXP names);

}  // namespace varsieve::r
