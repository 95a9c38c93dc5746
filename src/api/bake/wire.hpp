#pragma once

#include <cstring>
#include <ranges>
#include <string>
#include <string_view>

#include "api/bake/job.hpp"
#include "behavior/utterance.hpp"

/// Orders and answers as bytes. An order begins with its sender's engineDigest, so both ends agree on the
/// rest. An answer begins with a Reply.
namespace gestura::impl {

enum class Request : std::uint8_t { Bake, Speak };
enum class Reply : std::uint8_t { Failed, Done, Lacking };

/// A job as it travels.
struct Order {
  struct Parcel {
    InputName name;
    std::uint64_t digest = 0;
    std::vector<std::pair<std::string, std::string>> files;  ///< Paths and bytes. None, if it was left out.
  };

  Cells cells;
  std::vector<Parcel> parcels;
};

/// The members of each kind of value, in the order in which they travel.
template <typename Wire, typename Value>
void carryMembers(Wire& wire, Value& value) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, Order>) {
    wire(value.cells.values, value.parcels);
  } else if constexpr (std::is_same_v<Plain, Order::Parcel>) {
    wire(value.name, value.digest, value.files);
  } else if constexpr (std::is_same_v<Plain, Product>) {
    wire(value.files, value.remarks.warnings, value.remarks.sharedWarnings, value.remarks.pruned);
  } else if constexpr (std::is_same_v<Plain, Word>) {
    wire(value.text, value.offset, value.start, value.end);
  } else if constexpr (std::is_same_v<Plain, VisemeSpan>) {
    wire(value.viseme, value.start, value.end);
  } else if constexpr (std::ranges::range<Plain>) {
    for (auto& item : value) wire(item);
  } else {
    wire(value.first, value.second);
  }
}

template <typename Value>
concept Sequence = requires(Value value) { value.resize(0); };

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
    if constexpr (std::is_scalar_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Sequence<Value>) {
      put(static_cast<std::uint64_t>(value.size()));
      if constexpr (std::is_scalar_v<typename Value::value_type>) {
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
    if constexpr (std::is_scalar_v<Value>) {
      copyTo(&value, sizeof value);
    } else if constexpr (Sequence<Value>) {
      const auto count = next<std::uint64_t>();
      require(count);
      value.resize(count);
      if constexpr (std::is_scalar_v<typename Value::value_type>) {
        copyTo(value.data(), value.size() * sizeof value[0]);
      } else {
        carryMembers(*this, value);
      }
    } else {
      carryMembers(*this, value);
    }
  }

  std::string_view rest_;
};

}  // namespace gestura::impl
