#pragma once

#include <chrono>
#include <string_view>

#include "varsieve/context.hpp"

namespace varsieve::cli {

/// Turns into errors the signals that files can raise: for a write past a limit on size, and for a
/// mapped table that is cut short while it is read.
void catch_file_signals();

/// From now on Ctrl-C makes `was_interrupted` true, and a second one ends the program.
void catch_interrupt();
bool was_interrupted();

/// One line on standard error, if that is a terminal, erased when the bar is destroyed.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const Progress& progress);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

/// Writes to standard output. Throws `std::system_error` if that fails, as on a full disk.
void print(std::string_view text);

}  // namespace varsieve::cli
