#ifdef GESTURA_ASSIMP
#include "formats/model/assimp/child_process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "support/files.hpp"

namespace gestura::impl {
namespace {

using namespace testing;

constexpr ChildLimits kLimits{std::chrono::seconds(1), 100'000'000};

auto descriptorCount() { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); }

/// With SIGCHLD as it is by default, and ignored.
class ChildProcess : public TestWithParam<bool> {
 protected:
  void SetUp() override { std::signal(SIGCHLD, GetParam() ? SIG_IGN : SIG_DFL); }

  void TearDown() override {
    std::signal(SIGCHLD, SIG_DFL);
    EXPECT_EQ(descriptorCount(), descriptors_);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
  }

  static ChildEnd endOf(void (*work)()) {
    const auto returning = [work] {
      work();
      return std::string();
    };
    return runInChildProcess(returning, kLimits).end;
  }

 private:
  std::ptrdiff_t descriptors_ = descriptorCount();
};

INSTANTIATE_TEST_SUITE_P(, ChildProcess, Bool());

TEST_P(ChildProcess, AnswersEachOfSeveralThreads) {
  std::vector<std::future<ChildResult>> results;
  for (const char letter : {'a', 'b', 'c', '\0'}) {
    results.push_back(std::async(
        std::launch::async, runInChildProcess, [letter] { return std::string(300'000, letter); }, kLimits));
  }
  for (const int i : {0, 1, 2, 3})
    EXPECT_THAT(results[i].get(), FieldsAre(ChildEnd::Returned, std::string(300'000, "abc"[i])));
}

TEST_P(ChildProcess, SurvivesWhateverTheWorkDoes) {
  EXPECT_THAT(runInChildProcess([]() -> std::string { throw std::runtime_error("why"); }, kLimits),
              FieldsAre(ChildEnd::Threw, "why"));
  EXPECT_EQ(endOf([] { std::abort(); }), ChildEnd::Crashed);
  EXPECT_EQ(endOf([] { _exit(0); }), ChildEnd::Crashed);
  EXPECT_EQ(endOf([] { std::raise(SIGKILL); }), ChildEnd::Crashed);
  EXPECT_EQ(endOf([] {
              while (getpid() > 0) continue;
            }),
            ChildEnd::OutOfTime);
  // A sanitizer's allocator ends the process by itself.
  EXPECT_THAT(runInChildProcess([] { return std::string(400'000'000, 'a'); }, kLimits).end,
              AnyOf(ChildEnd::OutOfMemory, ChildEnd::Crashed));
}

TEST_P(ChildProcess, HasNeitherTheHostsFilesNorItsHandlers) {
  const auto isOpen = [] { return std::string(fcntl(STDERR_FILENO, F_GETFD) < 0 ? "closed" : "open"); };
  EXPECT_EQ(runInChildProcess(isOpen, kLimits).bytes, "closed");

  static std::string mark;
  const test::Scratch scratch;
  mark = scratch.path("handled").string();
  const auto hosts = std::signal(SIGABRT, [](int) { creat(mark.c_str(), S_IRUSR); });  // NOLINT
  EXPECT_EQ(endOf([] { std::abort(); }), ChildEnd::Crashed);
  std::signal(SIGABRT, hosts);
  EXPECT_FALSE(std::filesystem::exists(mark));
}

}  // namespace
}  // namespace gestura::impl
#endif
