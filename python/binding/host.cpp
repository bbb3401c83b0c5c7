#include "host.hpp"

#include <nanobind/stl/string.h>

#include <algorithm>
#include <limits>

#include "values.hpp"
#include "varsieve/error.hpp"

namespace varsieve::python {
namespace {

auto with_gil(const auto& python_code) {
  const nb::gil_scoped_acquire gil;
  if (!gil) throw Interrupted();  // The interpreter is exiting under a daemon thread.
  return python_code();
}

/// The core's own functions are right for ASCII, and spare a wait for the GIL for every name.
template <class Result>
auto text_function(Result (*for_ascii)(std::string_view), const char* name) {
  return [=](std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
      return for_ascii(text);
    }
    return with_gil([&] {
      return nb::cast<Result>(nb::module_::import_("varsieve._text").attr(name)(to_str(text)));
    });
  };
}

}  // namespace

Unicode unicode() {
  return {.compose = text_function(Unicode::unchanged, "compose"),
          .fold = text_function(Unicode::ascii_lower_case, "fold"),
          .width = text_function(Unicode::code_points, "width")};
}

Context Host::context() {
  if (progress_.is_none()) {
    return {.interrupted = [this] { return raised_.has_value(); }, .unicode = unicode()};
  }
  const auto interrupted = [this] {
    attend([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
    return raised_.has_value();
  };
  const auto progress = [this](const Progress& report) {
    attend([&] { progress_(report.fraction, to_str(report.message)); });
  };
  return {.interrupted = interrupted, .progress = progress, .unicode = unicode()};
}

Objective Host::objective(nb::handle function) {
  if (function.is_none()) return {};
  return [this, function](std::span<const int> subset) {
    // Once something is raised, every subset is ruled out until the core stops.
    double value = std::numeric_limits<double>::quiet_NaN();
    attend([&] {
      nb::list items;
      for (const int item : subset) items.append(item);
      value = nb::cast<double>(function(items));
    });
    return value;
  };
}

std::function<void(const Value&)> Host::checkpoint(nb::handle function) {
  if (function.is_none()) return {};
  return [this, function](const Value& state) {
    hold_what_it_raises([&] { function(to_python(state)); });
  };
}

nb::object Host::interruption() const {
  return raised_ ? nb::borrow(raised_->value()) : nb::none();
}

void Host::attend(const std::function<void()>& python_code) {
  if (!raised_) hold_what_it_raises(python_code);
}

void Host::hold_what_it_raises(const std::function<void()>& python_code) {
  try {
    with_gil(python_code);
  } catch (nb::python_error& error) {
    raised_.emplace(std::move(error));
  }
}

}  // namespace varsieve::python
