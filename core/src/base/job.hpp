#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "varsieve/context.hpp"

namespace varsieve {

/// Why work ended.
enum class Stop { finished, time_limit, interrupt, work_limit };

/// One call in progress: its threads, its deadline, its caller and the notes it has gathered.
/// Any thread may use it, except to add notes; only the calling thread ever reaches the caller.
class Job {
 public:
  /// Without a thread count, every core that the process may run on is used.
  explicit Job(Context context = {}, std::optional<int> threads = {},
               std::optional<double> time_limit = {});

  /// A job for one of several pieces of work that run side by side. It has one thread, stops when
  /// this one does, and keeps its notes and progress to itself. It never calls the host.
  Job part();

  int threads() const { return threads_; }
  const Unicode& unicode() const { return context_.unicode; }
  OptionStyle option_style() const { return context_.option_style; }
  /// An option as this caller would type it.
  std::string option(std::string_view name, std::string_view value = {}) const;

  /// Whether the deadline has passed or the caller has interrupted. Stays true once it is.
  bool should_stop();
  Stop stop_reason() const { return whole_ != nullptr ? whole_->stop_reason() : stop_.load(); }
  /// Whether the caller has interrupted, whatever the deadline.
  bool caller_interrupted();
  /// The code of a note that says so.
  const char* stop_code() const {
    return stop_reason() == Stop::interrupt ? "interrupted" : "time_limit";
  }
  /// For work that has nothing to show if cut short: throws `Interrupted` if the caller asks.
  void check_interrupt();
  /// Throws, for a job that stopped before `what` and so has nothing to show.
  [[noreturn]] void give_up(std::string_view what);
  /// Passes progress on, at a rate that suits a person. `describe` runs only then.
  void report(const std::function<Progress()>& describe);

  void note(std::string code, std::string message);
  const std::vector<Note>& notes() const { return notes_; }

 private:
  using Clock = std::chrono::steady_clock;

  explicit Job(Job* whole);

  bool is_caller() const { return std::this_thread::get_id() == caller_; }

  Job* whole_ = nullptr;
  Context context_;
  int threads_;
  std::optional<double> time_limit_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_poll_ = start_;
  Clock::time_point next_report_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<Stop> stop_ = Stop::finished;
  std::vector<Note> notes_;
};

/// Runs `task(0)` to `task(count - 1)` on up to `threads` threads, the caller's among them. If
/// tasks throw, the exception of the lowest one is rethrown, whatever the thread count.
/// `between`, if given, runs on the calling thread after each of its tasks, and now and then while
/// it waits for the other threads. It may throw too.
/// Threads live for one call only, so a fork between calls is safe.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task,
                  const std::function<void()>& between = {});
/// The same on a job's threads, for long tasks that ask the job whether to stop. Only the calling
/// thread can hear an interrupt, so it goes on listening once it has no task left.
void parallel_for(std::size_t count, Job& job, const std::function<void(std::size_t)>& task);

/// Lets an interrupt end `work` quietly, where what was finished before it still counts.
void until_interrupted(const std::function<void()>& work);

}  // namespace varsieve
