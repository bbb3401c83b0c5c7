#include "cli/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <string>
#include <system_error>

namespace varsieve::cli {
namespace {

std::atomic<bool> interrupted = false;

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

void catch_file_signals() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, [](int /*signal*/) {
    constexpr std::string_view message =
        "varsieve: A file was cut short or became unreadable while it was being read.\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
  });
}

void catch_interrupt() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() {
  return interrupted;
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs(erase_line, stderr);
}

void ProgressBar::show(const Progress& progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr int width = 20;
  const std::string done(static_cast<int>(progress.fraction * width), '#');
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  std::fprintf(stderr, "%s[%-*s] %2d%% %.0fs  %.28s  (Ctrl-C stops)", erase_line, width,
               done.c_str(), static_cast<int>(progress.fraction * 100), elapsed.count(),
               progress.message.c_str());
  shown_ = true;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write the result");
  }
}

}  // namespace varsieve::cli
