#include "boundary.hpp"

#include <fmt/core.h>

#include <new>

#include "gestura/error.hpp"

namespace gestura::impl::c {
namespace {

thread_local std::string lastError;
thread_local std::string lastWarnings;

gestura_status report(gestura_status status, const char* message) noexcept {
  try {
    lastError = message;
    return status;
  } catch (const std::bad_alloc&) {
    lastError = "out of memory";  // Short enough to need none.
    return GESTURA_OUT_OF_MEMORY;
  }
}

}  // namespace

void refuse(const char* argument, const std::string& problem) {
  throw Refusal(GESTURA_BAD_ARGUMENT, fmt::format("{} {}", argument, problem));
}

void forgetMessages() noexcept {
  lastError.clear();
  lastWarnings.clear();
}

void addWarning(const std::string& message) {
  const auto start = std::ssize(lastWarnings);
  lastWarnings += message + '\n';
  std::replace(lastWarnings.begin() + start, lastWarnings.end() - 1, '\n', ' ');
}

void addWarningLines(const std::string& lines) { lastWarnings += lines; }

gestura_status statusOfException() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return report(refusal.status, refusal.what());
  } catch (const Error& error) {
    return report(GESTURA_BAD_INPUT, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return report(GESTURA_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return report(GESTURA_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(GESTURA_INTERNAL_ERROR, error.what());
  } catch (...) {
    return report(GESTURA_INTERNAL_ERROR, "an unknown exception");
  }
}

std::vector<std::string> textsOf(const char* const* texts, std::int32_t count, const char* argument) {
  const std::span listed = listOf(texts, count, argument);
  if (std::ranges::count(listed, nullptr) > 0) refuse(argument, "holds a null");
  return {listed.begin(), listed.end()};
}

std::int32_t upTo(std::int32_t most, std::int32_t value, const char* argument) {
  if (value < 0 || value > most)
    refuse(argument, fmt::format("is {}, and must be from 0 to {}", value, most));
  return value;
}

std::size_t indexIn(std::size_t length, std::int32_t index, const char* item) {
  if (index < 0 || static_cast<std::size_t>(index) >= length)
    throw Error(fmt::format("there is no {} {}: there are {}, counted from 0", item, index, length));
  return index;
}

void requireRoom(std::size_t capacity, std::size_t needed, const char* argument) {
  if (capacity < needed)
    throw Refusal(GESTURA_SHORT_BUFFER, fmt::format("{} has room for {} of {}", argument, capacity, needed));
}

void Output::putBytes(std::string_view bytes) const {
  if (size != nullptr) *size = bytes.size();
  if (buffer == nullptr && capacity > 0) refuse("buffer", "is null");
  requireRoom(capacity, bytes.size(), "buffer");
  std::ranges::copy(bytes, static_cast<char*>(buffer));
}

void checkStructSize(std::size_t size, std::size_t least, const char* argument) {
  constexpr std::size_t kLargest = 4096;
  if (size < least || size > kLargest || size % alignof(std::size_t) != 0)
    refuse(argument, fmt::format("has a struct_size of {}; set it to the struct's sizeof", size));
}

}  // namespace gestura::impl::c

const char* gestura_version() { return GESTURA_VERSION; }

const char* gestura_last_error() { return gestura::impl::c::lastError.c_str(); }

const char* gestura_last_warnings() { return gestura::impl::c::lastWarnings.c_str(); }
