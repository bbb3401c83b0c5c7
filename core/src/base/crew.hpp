#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace varsieve {

class TaskLoop;

/// Threads that stay for many short parallel loops. A loop never waits for a thread that has not
/// turned up, so a busy machine costs it little.
class Crew {
 public:
  /// The caller's thread is one of them. The others start with the first loop.
  explicit Crew(int threads) : threads_(threads) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  int threads() const { return threads_; }
  /// As `parallel_for`.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  void serve();

  int threads_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable left_;
  /// The loop that helpers may join.
  TaskLoop* loop_ = nullptr;
  int working_ = 0;
  bool closing_ = false;
  std::vector<std::future<void>> helpers_;
};

}  // namespace varsieve
