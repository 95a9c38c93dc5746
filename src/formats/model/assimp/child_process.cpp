// For Linux. The child ends itself and answers in a file in memory, so the parent needs neither its status
// nor a signal or a pipe: a host that ignores SIGCHLD, reaps every child or forks meanwhile changes nothing.
#include "formats/model/assimp/child_process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <new>
#include <system_error>

#include "formats/file.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {
namespace {

/// The child's only descriptor. The file holds a ChildEnd, which is written last, and then the bytes.
constexpr int kAnswer = 0;
constexpr off_t kBytesAt = sizeof(ChildEnd);

[[noreturn]] void endChild(ChildEnd end, std::string_view bytes = {}) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        pwrite(kAnswer, &bytes[done], bytes.size() - done, kBytesAt + static_cast<off_t>(done));
    if (written <= 0) _exit(1);
    done += written;
  }
  _exit(pwrite(kAnswer, &end, sizeof end, 0) > 0 ? 0 : 1);
}

/// The host's signals stay blocked. A fault ends a process even so, without its handler.
void leaveHost(int answer, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  prctl(PR_SET_DUMPABLE, 0);
  std::signal(SIGABRT, SIG_DFL);
  std::set_terminate([] { endChild(ChildEnd::Crashed); });
  dup2(answer, kAnswer);
  closefrom(kAnswer + 1);
}

void lowerLimit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

void limitTime(std::chrono::seconds processorTime) {
  constexpr int kClockFactor = 20;
  sigset_t alarms;
  sigemptyset(&alarms);
  for (const int alarm : {SIGXCPU, SIGALRM}) {
    std::signal(alarm, [](int) { endChild(ChildEnd::OutOfTime); });  // NOLINT(bugprone-signal-handler)
    sigaddset(&alarms, alarm);
  }
  sigprocmask(SIG_UNBLOCK, &alarms, nullptr);
  lowerLimit(RLIMIT_CPU, processorTime.count());
  alarm(kClockFactor * processorTime.count());
}

void limitMemory(std::uint64_t bytes) {
  std::set_new_handler([] { endChild(ChildEnd::OutOfMemory); });
  std::array<char, 32> sizes{};
  const int file = open("/proc/self/statm", O_RDONLY);
  if (read(file, sizes.data(), sizes.size() - 1) <= 0) return;
  close(file);
  const std::uint64_t page = sysconf(_SC_PAGESIZE);
  const std::uint64_t inherited = std::strtoull(sizes.data(), nullptr, 10) * page;
  lowerLimit(RLIMIT_AS, inherited + std::min(bytes, sysconf(_SC_PHYS_PAGES) / 2 * page));
}

[[noreturn]] void beChild(const std::function<std::string()>& work, const ChildLimits& limits) noexcept {
  limitTime(limits.processorTime);
  limitMemory(limits.memory);
  try {
    endChild(ChildEnd::Returned, work());
  } catch (const std::bad_alloc&) {  // A host's own operator new may call no handler.
    endChild(ChildEnd::OutOfMemory);
  } catch (const std::exception& error) {
    endChild(ChildEnd::Threw, error.what());
  }
}

[[noreturn]] void refuse(int cause) {
  throw Error("cannot start a process: " + std::generic_category().message(cause));
}

ChildResult readAnswer(std::FILE* file) {
  struct stat status{};
  ChildResult result;
  if (fstat(fileno(file), &status) != 0 || std::fread(&result.end, sizeof result.end, 1, file) != 1)
    return {};
  result.bytes.resize(status.st_size - kBytesAt);
  if (std::fread(result.bytes.data(), 1, result.bytes.size(), file) != result.bytes.size()) return {};
  return result;
}

}  // namespace

ChildResult runInChildProcess(const std::function<std::string()>& work, const ChildLimits& limits) {
  const int answer = memfd_create("gestura", MFD_CLOEXEC);
  if (answer < 0) refuse(errno);
  const OpenFile file(fdopen(answer, "rb"));
  if (!file) {
    close(answer);
    throw std::bad_alloc();
  }

  sigset_t all;
  sigset_t hosts;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &hosts);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    leaveHost(answer, parent);
    beChild(work, limits);
  }
  const int cause = errno;
  pthread_sigmask(SIG_SETMASK, &hosts, nullptr);
  if (child < 0) refuse(cause);

  // Where somebody else reaps it, this fails with ECHILD, but only once the child has ended.
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
  return readAnswer(file.get());
}

}  // namespace gestura::impl::inline formats
