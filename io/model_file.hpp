#pragma once

#include <string>

#include "varsieve/model.hpp"

namespace varsieve::io {

/// Throws `InputError`, naming the file, unless it holds a saved model.
Model read_model(const std::string& path);

}  // namespace varsieve::io
