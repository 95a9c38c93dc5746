#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace gestura::impl::inline formats {

struct ChildLimits {
  std::chrono::seconds processorTime;  ///< It may take twenty times as long by the clock.
  std::uint64_t memory;                ///< Bytes beyond what the host has. Half of the machine's at most.
};

enum class ChildEnd : std::uint8_t { Crashed, Returned, Threw, OutOfTime, OutOfMemory };

struct ChildResult {
  ChildEnd end = ChildEnd::Crashed;
  std::string bytes;  ///< What it returned, or the message of what it threw.
};

/// Does `work` in a copy of this process, which has none of its other threads, its open files or its signal
/// handlers, and waits for that to end. So `work` changes nothing here, and must need no lock that another
/// thread may hold. Any thread may call it. Throws Error if the system will not start a process.
ChildResult runInChildProcess(const std::function<std::string()>& work, const ChildLimits& limits);

}  // namespace gestura::impl::inline formats
