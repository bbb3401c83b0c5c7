// The parallel loops that job.hpp and crew.hpp declare.

#include <algorithm>
#include <atomic>
#include <exception>

#include "base/crew.hpp"
#include "base/job.hpp"

namespace varsieve {

/// Tasks that any thread may take, in order.
class TaskLoop {
 public:
  TaskLoop(std::size_t count, const std::function<void(std::size_t)>& task)
      : count_(count), task_(task), failed_task_(count) {}

  bool has_tasks() const { return next_ < count_; }

  void work(const std::function<void()>& between = {}) {
    for (std::size_t i = next_++; i < count_; i = next_++) {
      try {
        task_(i);
        if (between) between();
      } catch (...) {
        next_ = count_;
        const std::scoped_lock lock(failure_mutex_);
        if (i < failed_task_) {
          failed_task_ = i;
          failure_ = std::current_exception();
        }
      }
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::size_t count_;
  const std::function<void(std::size_t)>& task_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::size_t failed_task_;
};

namespace {

/// A helper that the system refuses, as under a cap on memory, is deferred and finds no task left.
constexpr auto helper_launch = std::launch::async | std::launch::deferred;

}  // namespace

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task,
                  const std::function<void()>& between) {
  constexpr std::chrono::milliseconds patience{20};
  TaskLoop loop(count, task);
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
    helpers.push_back(std::async(helper_launch, [&] { loop.work(); }));
  loop.work(between);
  for (std::future<void>& helper : helpers) {
    while (between && helper.wait_for(patience) == std::future_status::timeout) between();
    helper.get();
  }
  loop.rethrow_failure();
}

void parallel_for(std::size_t count, Job& job, const std::function<void(std::size_t)>& task) {
  parallel_for(count, job.threads(), task, [&] { job.caller_interrupted(); });
}

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
}

void Crew::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (std::ssize(helpers_) + 1 < threads_)
    helpers_.push_back(std::async(helper_launch, [this] { serve(); }));
  TaskLoop loop(count, task);
  std::unique_lock lock(mutex_);
  loop_ = &loop;
  lock.unlock();
  posted_.notify_all();
  loop.work();
  lock.lock();
  loop_ = nullptr;
  left_.wait(lock, [&] { return working_ == 0; });
  loop.rethrow_failure();
}

void Crew::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    posted_.wait(lock, [&] { return closing_ || (loop_ != nullptr && loop_->has_tasks()); });
    if (closing_) return;
    TaskLoop& loop = *loop_;
    ++working_;
    lock.unlock();
    loop.work();
    lock.lock();
    if (--working_ == 0) left_.notify_one();
  }
}

}  // namespace varsieve
