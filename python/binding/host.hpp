#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "varsieve/context.hpp"

namespace varsieve::python {

/// The text functions of `varsieve._text`. They may be called with or without the GIL.
Unicode unicode();

/// Lends Python's signals and a progress function to one call, which runs without the GIL.
/// Whatever they raise, such as KeyboardInterrupt, is held while the core winds down.
class Host {
 public:
  /// If `progress` is None, the call is not attended at all.
  explicit Host(nanobind::handle progress) : progress_(progress) {}

  Context context();
  /// The exception that stopped the call, or None.
  nanobind::object interruption() const;

 private:
  void attend(const std::function<void()>& python_code);

  nanobind::handle progress_;
  std::optional<nanobind::python_error> raised_;
};

}  // namespace varsieve::python
