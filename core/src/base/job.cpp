#include "base/job.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#ifdef __linux__
#include <sched.h>
#endif

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

using namespace std::chrono_literals;

/// Asking Python means taking its lock, which another thread may hold for milliseconds.
constexpr auto poll_interval = 20ms;
constexpr auto first_report = 500ms;
constexpr auto report_interval = 100ms;

int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;  // A batch scheduler may grant only a few of the machine's cores.
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

Job::Job(Context context, std::optional<int> threads, std::optional<double> time_limit)
    : context_(std::move(context)),
      threads_(threads ? *threads : usable_cores()),
      time_limit_(time_limit),
      next_report_(start_ + first_report) {}

Job::Job(Job* whole)
    : whole_(whole), context_{.option_style = whole->context_.option_style}, threads_(1) {}

Job Job::part() {
  return Job(this);
}

std::string Job::option(std::string_view name, std::string_view value) const {
  return spell_option(context_.option_style, name, value);
}

bool Job::caller_interrupted() {
  if (whole_ != nullptr) return whole_->caller_interrupted();
  if (stop_ != Stop::interrupt && context_.interrupted && is_caller() &&
      Clock::now() >= next_poll_) {
    if (context_.interrupted()) stop_ = Stop::interrupt;
    next_poll_ = Clock::now() + poll_interval;
  }
  return stop_ == Stop::interrupt;
}

bool Job::should_stop() {
  if (whole_ != nullptr) return whole_->should_stop();
  if (stop_ == Stop::finished && !caller_interrupted() && time_limit_) {
    const std::chrono::duration<double> elapsed = Clock::now() - start_;
    if (elapsed.count() >= *time_limit_) stop_ = Stop::time_limit;
  }
  return stop_ != Stop::finished;
}

void Job::check_interrupt() {
  if (caller_interrupted()) throw Interrupted();
}

void Job::give_up(std::string_view what) {
  check_interrupt();
  throw InputError(concat("The time limit passed before ", what, "."));
}

void Job::report(const std::function<Progress()>& describe) {
  if (!context_.progress || !is_caller() || Clock::now() < next_report_) return;
  context_.progress(describe());
  next_report_ = Clock::now() + report_interval;
}

void Job::note(std::string code, std::string message) {
  notes_.push_back({std::move(code), std::move(message)});
}

void until_interrupted(const std::function<void()>& work) {
  try {
    work();
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the job remembers it.
  }
}

}  // namespace varsieve
