#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gestura::cli {
namespace {

class Bar {
 public:
  explicit Bar(std::string label) : label_(std::move(label)) {}
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;
  ~Bar() { clear(); }

  void show(double done) {
    constexpr int kWidth = 30;
    const int percent = static_cast<int>(100 * std::clamp(done, 0.0, 1.0));
    if (percent == 100) return clear();
    if (percent == shown_ || Clock::now() < visibleFrom_) return;
    shown_ = percent;
    fmt::print(stderr, "\r{} [{:<{}}] {:2}%", label_, std::string(percent * kWidth / 100, '#'), kWidth,
               percent);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void clear() {
    if (shown_ >= 0) std::fputs("\r\x1B[K", stderr);
    shown_ = -1;
  }

  std::string label_;
  Clock::time_point visibleFrom_ = Clock::now() + std::chrono::milliseconds(200);
  int shown_ = -1;
};

}  // namespace

ProgressHandler progressBar(std::string label) {
  if (isatty(fileno(stderr)) == 0) return {};
  return [bar = std::make_shared<Bar>(std::move(label))](double done) { bar->show(done); };
}

}  // namespace gestura::cli
