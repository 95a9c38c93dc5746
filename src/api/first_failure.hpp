#pragma once

#include <exception>
#include <mutex>

namespace gestura::impl {

/// Of numbered tasks on any threads, keeps what the lowest number threw.
class FirstFailure {
 public:
  template <typename Task>
  void attempt(std::size_t number, const Task& task) {
    try {
      task();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (thrown_ && number_ < number) return;
      thrown_ = std::current_exception();
      number_ = number;
    }
  }

  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  std::mutex mutex_;
  std::exception_ptr thrown_;
  std::size_t number_ = 0;
};

}  // namespace gestura::impl
