#include "api/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h declares it.

namespace gestura::impl {

Process::Process(std::vector<std::string> arguments, const std::filesystem::path& log) {
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE, whose handler is the host's.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  input_ = ends[1];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  if (posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ) != 0) id_ = -1;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
}

Process::~Process() {
  if (isStarted() && waitpid(id_, nullptr, WNOHANG) == 0) {
    kill(id_, SIGKILL);
  } else {
    id_ = -1;
  }
  finish();
}

bool Process::write(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(written);
  }
  return true;
}

bool Process::finish() {
  if (input_ >= 0) {
    shutdown(input_, SHUT_WR);  // A child that another thread forked may hold a copy.
    close(std::exchange(input_, -1));
  }
  const int id = std::exchange(id_, -1);
  if (id <= 0) return false;
  int status = 0;  // It stays so in a host that ignores SIGCHLD.
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace gestura::impl
