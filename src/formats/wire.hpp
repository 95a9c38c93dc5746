#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "gestura/error.hpp"

/// Values as bytes, between two processes of one build. A struct travels by a function `carry(wire, value)`
/// in its namespace, which calls `wire` with its members.
namespace gestura::impl::inline formats {

template <typename Value, typename Plain>
concept MaybeConst = std::is_same_v<std::remove_const_t<Value>, Plain>;

/// As the bytes that it has in memory.
template <typename Value>
inline constexpr bool kTravelsWhole = std::is_scalar_v<Value>;

template <typename Value>
concept Sequence = requires(Value value) { value.resize(0); };

template <typename Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <typename Wire, typename Value>
void carryMembers(Wire& wire, Value& value) {
  if constexpr (std::ranges::range<Value>) {
    for (auto& item : value) wire(item);
  } else if constexpr (requires { value.second; }) {
    wire(value.first, value.second);
  } else {
    carry(wire, value);
  }
}

class WireWriter {
 public:
  template <typename... Values>
  WireWriter& operator()(const Values&... values) {
    (put(values), ...);
    return *this;
  }

  std::string take() { return std::move(bytes_); }

 private:
  template <typename Value>
  void put(const Value& value) {
    if constexpr (kTravelsWhole<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Optional<Value>) {
      put(static_cast<std::uint8_t>(value.has_value()));
      if (value) put(*value);
    } else if constexpr (Sequence<Value>) {
      put(static_cast<std::uint64_t>(value.size()));
      if constexpr (kTravelsWhole<typename Value::value_type>) {
        bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
      } else {
        carryMembers(*this, value);
      }
    } else {
      carryMembers(*this, value);
    }
  }

  std::string bytes_;
};

/// Throws Error where the bytes run out.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  template <typename Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

 private:
  void require(std::uint64_t size) const {
    if (size > rest_.size()) throw Error("a message to or from a worker was damaged on its way");
  }

  void copyTo(void* place, std::size_t size) {
    require(size);
    if (size > 0) std::memcpy(place, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  template <typename Value>
  void get(Value& value) {
    if constexpr (kTravelsWhole<Value>) {
      copyTo(&value, sizeof value);
    } else if constexpr (Optional<Value>) {
      value.reset();
      if (next<std::uint8_t>() != 0) get(value.emplace());
    } else if constexpr (Sequence<Value>) {
      const auto count = next<std::uint64_t>();
      require(count);
      if constexpr (kTravelsWhole<typename Value::value_type>) {
        require(count * sizeof value[0]);
        value.resize(count);
        copyTo(value.data(), count * sizeof value[0]);
      } else {
        // One by one, so that a wrong count runs out of bytes and not of memory.
        for (value.clear(); value.size() < count;) get(value.emplace_back());
      }
    } else {
      carryMembers(*this, value);
    }
  }

  std::string_view rest_;
};

}  // namespace gestura::impl::inline formats
