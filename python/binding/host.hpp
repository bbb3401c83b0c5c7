#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "varsieve/context.hpp"
#include "varsieve/optimize.hpp"
#include "varsieve/value.hpp"

namespace varsieve::python {

/// The text functions of `varsieve._text`. They may be called with or without the GIL.
Unicode unicode();

/// Lends Python's signals, a progress function and an objective to one call, which runs without
/// the GIL. Whatever they raise, such as KeyboardInterrupt, is held while the core winds down.
class Host {
 public:
  /// If `progress` is None, signals are not checked.
  explicit Host(nanobind::handle progress) : progress_(progress) {}

  Context context();
  /// `function` takes a list of items and returns a float. If it is None, the objective is empty.
  Objective objective(nanobind::handle function);
  /// `function` takes a state. It is called even after an interrupt, so that no work is lost.
  std::function<void(const Value&)> checkpoint(nanobind::handle function);
  /// The exception that stopped the call, or None.
  nanobind::object interruption() const;

 private:
  void attend(const std::function<void()>& python_code);
  void hold_what_it_raises(const std::function<void()>& python_code);

  nanobind::handle progress_;
  std::optional<nanobind::python_error> raised_;
};

}  // namespace varsieve::python
