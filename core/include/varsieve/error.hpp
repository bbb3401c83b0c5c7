#pragma once

#include <stdexcept>

namespace varsieve {

/// The data or the options cannot be used. The message names the cause and a remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The request can be met from the rows of a table, but not from a `Summary` of them.
class RowsNeeded : public InputError {
 public:
  using InputError::InputError;
};

/// The caller asked to stop before there was any result to return.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("Interrupted.") {}
};

}  // namespace varsieve
