#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace gestura::impl::inline core {

/// A constant string in eight bytes, a quarter of a std::string. A script has hundreds, most of them empty or
/// short, and a crowd has a script for each character. Copies of a long one share it.
class Name {
 public:
  Name() = default;

  template <std::convertible_to<std::string_view> Text>
  Name(const Text& given) {
    const std::string_view text = given;
    if (text.size() >= sizeof bits_) {
      bits_ = reinterpret_cast<std::uintptr_t>(new Long{std::string(text)});
    } else {
      bits_ = 2 * text.size() + 1;
      text.copy(reinterpret_cast<char*>(&bits_) + 1, text.size());
    }
  }

  Name(const Name& other) noexcept : bits_(other.bits_) {
    if (isLong()) ++shared()->owners;
  }
  Name(Name&& other) noexcept : bits_(std::exchange(other.bits_, 1)) {}
  Name& operator=(Name other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Name() {
    if (isLong()) release(shared());
  }

  operator std::string_view() const {
    return isLong() ? shared()->text
                    : std::string_view(reinterpret_cast<const char*>(&bits_) + 1, (bits_ & 0xFF) / 2);
  }
  operator std::string() const { return std::string(std::string_view(*this)); }
  bool empty() const { return bits_ == 1; }
  std::size_t size() const { return std::string_view(*this).size(); }

  template <std::convertible_to<std::string_view> Text>
  bool operator==(const Text& other) const {
    return std::string_view(*this) == std::string_view(other);
  }
  bool operator==(const Name& other) const { return std::string_view(*this) == std::string_view(other); }
  auto operator<=>(std::string_view other) const { return std::string_view(*this) <=> other; }
  auto operator<=>(const Name& other) const { return *this <=> std::string_view(other); }

 private:
  static_assert(std::endian::native == std::endian::little);

  struct Long {
    std::string text;
    std::atomic<std::uint32_t> owners = 1;
  };

  bool isLong() const { return (bits_ & 1) == 0; }
  Long* shared() const {
    return reinterpret_cast<Long*>(static_cast<std::uintptr_t>(bits_));  // NOLINT(performance-no-int-to-ptr)
  }
  [[gnu::noinline]] static void release(Long* text) {
    if (--text->owners == 0) delete text;
  }

  /// An address if it is even. Else its first byte has the size, and the others the text.
  std::uint64_t bits_ = 1;
};

}  // namespace gestura::impl::inline core

template <>
struct fmt::formatter<gestura::impl::Name> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const gestura::impl::Name& name, format_context& context) {
    // Clang cannot link to the format_to of a libfmt 9 that GCC built.
    const std::string_view text(name);
    return std::copy(text.begin(), text.end(), context.out());
  }
};
