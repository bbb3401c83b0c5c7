#pragma once

#include "summary/contents.hpp"

namespace varsieve::pooling {

/// A small table that is encoded as the summarized one would be, so that the rules for reading a
/// table are written once. Its first rows are complete, and run through the values and levels of
/// the rows used, which `used` lists. Rows without a response follow, with those of all rows.
Dataset make_specimen(const Contents& contents, const Coding& used);

}  // namespace varsieve::pooling
