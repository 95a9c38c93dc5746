#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace gestura::impl::inline core {

/// Takes a file's bytes in order, as they are made. It may throw.
using Sink = std::function<void(std::string_view bytes)>;

/// Makes a file.
using Writer = std::function<void(const Sink&)>;

/// `write` is called as a Writer is.
std::string bytesFrom(const auto& write) {
  std::string all;
  write(Sink([&](std::string_view bytes) { all += bytes; }));
  return all;
}

}  // namespace gestura::impl::inline core
