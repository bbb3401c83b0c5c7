#pragma once

#include "varsieve/api.hpp"
#include "varsieve/assess.hpp"
#include "varsieve/error.hpp"
#include "varsieve/focus.hpp"
#include "varsieve/graphical_lasso.hpp"
#include "varsieve/infer.hpp"
#include "varsieve/optimize.hpp"
#include "varsieve/path.hpp"
#include "varsieve/screen.hpp"
#include "varsieve/select.hpp"
#include "varsieve/simulate.hpp"
#include "varsieve/summary.hpp"
