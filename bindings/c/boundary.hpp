#pragma once

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gestura/gestura.h"

/// What every function of the C API does with its arguments, results and exceptions.
namespace gestura::impl::c {

/// A fault in the call itself, rather than in what it asks for.
struct Refusal : std::runtime_error {
  Refusal(gestura_status status, const std::string& message) : runtime_error(message), status(status) {}

  gestura_status status;
};

[[noreturn]] void refuse(const char* argument, const std::string& problem);

/// These keep this thread's error and warnings.
void forgetMessages() noexcept;
void addWarning(const std::string& message);
void addWarningLines(const std::string& lines);  ///< As gestura_last_warnings gave them.
gestura_status statusOfException() noexcept;

/// `action` returns a status, a count or nothing.
template <typename Action>
gestura_status guarded(Action action) noexcept {
  forgetMessages();
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return GESTURA_OK;
    } else {
      return static_cast<gestura_status>(action());
    }
  } catch (...) {
    return statusOfException();
  }
}

template <typename Value>
Value& given(Value* pointer, const char* argument) {
  if (pointer == nullptr) refuse(argument, "is null");
  return *pointer;
}

/// `make` returns the new handle's content.
template <typename Handle, typename Make>
gestura_status created(Handle** handle, Make make) noexcept {
  return guarded([&] {
    given(handle, "the pointer that takes the new handle") = nullptr;
    *handle = new Handle(make());
  });
}

inline std::string textOf(const char* text, const char* argument) { return &given(text, argument); }
inline std::string textOrEmpty(const char* text) { return text == nullptr ? "" : text; }
inline std::filesystem::path pathOf(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

inline std::string_view bytesOf(const void* bytes, std::size_t size, const char* argument) {
  return size == 0 ? "" : std::string_view(&given(static_cast<const char*>(bytes), argument), size);
}

template <typename Value>
std::span<Value> listOf(Value* values, std::int32_t count, const char* argument) {
  if (count < 0) refuse(argument, "has a negative count");
  return count == 0 ? std::span<Value>() : std::span(&given(values, argument), count);
}

std::vector<std::string> textsOf(const char* const* texts, std::int32_t count, const char* argument);

/// For a constant or a set of flags.
std::int32_t upTo(std::int32_t most, std::int32_t value, const char* argument);

/// Throws Error, as the C++ API does for a wrong index.
std::size_t indexIn(std::size_t length, std::int32_t index, const char* item);

void requireRoom(std::size_t capacity, std::size_t needed, const char* argument);

/// The first `needed` of the caller's values.
template <typename Value>
std::span<Value> roomFor(std::size_t needed, Value* values, std::int32_t capacity, const char* argument) {
  const std::span<Value> all = listOf(values, capacity, argument);
  requireRoom(all.size(), needed, argument);
  return all.first(needed);
}

/// The caller's buffer for text or bytes.
struct Output {
  void* buffer;
  std::size_t capacity;
  std::size_t* size;

  void putBytes(std::string_view bytes) const;
  void putText(const std::string& text) const { putBytes({text.c_str(), text.size() + 1}); }
};

/// `make` returns the text.
template <typename Make>
gestura_status written(const Output& output, Make make) noexcept {
  return guarded([&] { output.putText(make()); });
}

/// A struct's size when it was first released. Specialise it for one that grows: new fields go past it.
template <typename Struct>
inline constexpr std::size_t kFirstSize = sizeof(Struct);
template <>
inline constexpr std::size_t kFirstSize<gestura_bake_options> = offsetof(gestura_bake_options, library);
template <>
inline constexpr std::size_t kFirstSize<gestura_body> = offsetof(gestura_body, left_hand);

void checkStructSize(std::size_t size, std::size_t least, const char* argument);

/// The caller's struct, from an older or a newer header, as ours. Null gives zeros.
template <typename Struct>
Struct fieldsOf(const Struct* theirs, const char* argument) {
  Struct ours{};
  if (theirs == nullptr) return ours;
  checkStructSize(theirs->struct_size, kFirstSize<Struct>, argument);
  const std::string_view bytes(reinterpret_cast<const char*>(theirs), theirs->struct_size);
  if (bytes.find_first_not_of('\0', sizeof ours) != std::string_view::npos)
    refuse(argument, "sets a field that this version of Gestura lacks, or was not zeroed");
  std::memcpy(&ours, theirs, std::min(bytes.size(), sizeof ours));
  return ours;
}

/// Writes as much of `ours` as the caller's struct holds, and zeros any more that it has.
template <typename Struct>
void fill(Struct* theirs, Struct ours, const char* argument) {
  ours.struct_size = given(theirs, argument).struct_size;
  checkStructSize(ours.struct_size, kFirstSize<Struct>, argument);
  std::memset(theirs, 0, ours.struct_size);
  std::memcpy(theirs, &ours, std::min(ours.struct_size, sizeof ours));
}

}  // namespace gestura::impl::c
