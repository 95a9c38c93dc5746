#include "cli/commands/bake_pool.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <optional>

#include "gestura/bake.hpp"

namespace gestura::cli {
namespace {

/// Calls `step(done)` until `size` bytes are. False if the other end has gone.
template <typename Step>
bool transfer(std::size_t size, Step step) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = step(done);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += count;
  }
  return true;
}

bool sendMessage(int socket, const std::string& message) {
  const std::uint64_t size = message.size();
  const std::string bytes = std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
  return transfer(bytes.size(), [&](std::size_t done) {
    return send(socket, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL);
  });
}

std::optional<std::string> receiveMessage(int socket) {
  const auto fill = [&](char* place, std::size_t size) {
    return transfer(size, [&](std::size_t done) { return read(socket, place + done, size - done); });
  };
  std::uint64_t size = 0;
  if (!fill(reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  return fill(message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

[[noreturn]] void serve(int socket) {
  // Ctrl-C reaches the whole group, and the rows under way are to be finished.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  const BakeWorker worker;
  while (const std::optional<std::string> order = receiveMessage(socket)) {
    if (!sendMessage(socket, worker.answer(*order))) break;
  }
  _exit(0);
}

}  // namespace

WorkerPool::WorkerPool(int count) {
  for (std::array<int, 2> ends{}; living_ < count && socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0;) {
    free_.push_back(ends[0]);
    const pid_t process = fork();
    if (process == 0) {
      for (const int socket : free_) close(socket);
      serve(ends[1]);
    }
    close(ends[1]);
    if (process < 0) {
      close(ends[0]);
      free_.pop_back();
      break;
    }
    processes_.push_back(process);
    ++living_;
  }
}

WorkerPool::~WorkerPool() {
  for (const int socket : free_) close(socket);
  for (const int process : processes_) waitpid(process, nullptr, 0);
}

std::string WorkerPool::answer(const std::string& order) {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [&] { return !free_.empty() || living_ == 0; });
  if (living_ == 0) {
    lock.unlock();
    return BakeWorker().answer(order);
  }
  const int socket = free_.back();
  free_.pop_back();
  lock.unlock();
  std::optional<std::string> answer = sendMessage(socket, order) ? receiveMessage(socket) : std::nullopt;
  lock.lock();
  freed_.notify_all();
  if (!answer) {
    close(socket);
    --living_;
    throw Error("the process that was speaking this row has died");
  }
  free_.push_back(socket);
  return std::move(*answer);
}

}  // namespace gestura::cli
