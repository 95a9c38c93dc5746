#include "cli/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h declares it.

namespace gestura::cli {

Process::Process(std::vector<std::string> arguments, const std::filesystem::path& log) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  input_ = ends[1];
  fcntl(input_, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  if (posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ) != 0) id_ = -1;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
}

bool Process::write(std::span<const std::uint8_t> bytes) const {
  const auto previous = std::signal(SIGPIPE, SIG_IGN);  // A program that has gone must not take us with it.
  while (!bytes.empty()) {
    const ssize_t written = ::write(input_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) break;
    if (written > 0) bytes = bytes.subspan(written);
  }
  std::signal(SIGPIPE, previous);
  return bytes.empty();
}

bool Process::finish() {
  if (input_ >= 0) close(std::exchange(input_, -1));
  int status = 0;
  return id_ > 0 && waitpid(std::exchange(id_, -1), &status, 0) > 0 && status == 0;
}

WorkFolder::WorkFolder(const std::filesystem::path& file) {
  const std::filesystem::path parent = std::filesystem::absolute(file).parent_path();
  std::filesystem::create_directories(parent);
  std::string name = (parent / "gestura.partial.XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
    throw std::filesystem::filesystem_error("mkdtemp", {errno, std::generic_category()});
  path_ = name;
}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace gestura::cli
