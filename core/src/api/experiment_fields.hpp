#pragma once

#include "varsieve/screen.hpp"
#include "varsieve/simulate.hpp"

namespace varsieve {

Value to_fields(const ExperimentDesign& design);
Value to_fields(const Screening& screening);
Value to_fields(const Study& study);

}  // namespace varsieve
