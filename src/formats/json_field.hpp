#pragma once

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/limits.hpp"

namespace gestura::impl::inline formats {

/// A place in a JSON document, which outlives it. The place may be absent: without a value, or with null.
/// Asking for the wrong type throws an Error that names its path, such as "accessors[3].count".
class JsonField {
 public:
  /// How a message joins the path to its cause.
  enum class Wording : std::uint8_t {
    Labelled,  ///< pack.json: keys[0].time: must be a number
    Sentence,  ///< a.gltf: nodes[0].mesh must be a number
    Request    ///< "fps" must be a number
  };

  JsonField(const nlohmann::ordered_json& root, std::string file, Wording wording = Wording::Labelled);

  /// The file, with the path appended.
  Location where() const;
  std::string message(std::string_view cause) const;
  [[noreturn]] void reject(std::string_view cause) const { throw Error(message(cause)); }

  explicit operator bool() const;
  bool exists() const { return value_ != nullptr; }  ///< True of null too.
  bool isText() const;
  bool isList() const;
  bool isObject() const;

  /// These reject an absent place.
  JsonField required() const;
  const nlohmann::ordered_json& value() const;  ///< It may be null.
  const std::string& text() const;
  std::string name() const;  ///< Text within kNameLimit, without the spaces around it.
  bool flag() const;
  double number(double low, double high) const;
  std::size_t whole() const;                                        ///< Of up to 32 bits.
  std::size_t choice(const std::vector<std::string>& names) const;  ///< Its place among them, in any case.

  template <std::size_t Size>
  std::array<float, Size> numbers(double largest = 1e9) const {
    std::array<float, Size> values{};
    readNumbers(values, largest, false);
    return values;
  }

  /// This value as a valid index of `list`, and the item there.
  int indexIn(const JsonField& list) const;
  JsonField lookUp(const JsonField& list) const { return list.at(indexIn(list)); }

  /// These give the fallback for an absent place.
  std::string_view textOr(std::string_view fallback = "") const { return *this ? text() : fallback; }
  bool flagOr(bool fallback = false) const { return *this ? flag() : fallback; }
  std::size_t wholeOr(std::size_t fallback) const { return *this ? whole() : fallback; }
  float numberOr(float fallback, double low = -kLargest, double high = kLargest) const {
    return *this ? static_cast<float>(number(low, high)) : fallback;
  }

  /// A glm vector or matrix. An item that is null, as JavaScript writes NaN, is 0.
  template <typename Floats>
  Floats vectorOr(Floats fallback) const {
    if (*this)
      readNumbers({reinterpret_cast<float*>(&fallback), sizeof fallback / sizeof(float)}, kLargest, true);
    return fallback;
  }

  /// An absent member has only absent members.
  JsonField operator[](std::string_view key) const;
  std::vector<std::string> keys() const;
  std::vector<std::pair<std::string, JsonField>> members(const Limit& limit = kJsonValueLimit) const;

  /// An absent list is empty.
  std::size_t size() const;
  JsonField at(std::size_t index) const;
  std::vector<JsonField> items(const Limit& limit = kJsonValueLimit) const;

  /// Rejects a key that is not among the space-separated `known`.
  void allowOnly(std::string_view known) const;

  /// Rejects a document from a later release.
  void requireVersion(int latest) const;

 private:
  static constexpr double kLargest = 1e15;  ///< The square of a larger number would overflow a float.

  struct Document {
    std::string file;
    Wording wording;
  };

  std::string path() const;
  JsonField child(const nlohmann::ordered_json* value, std::string path) const;
  JsonField member(const nlohmann::ordered_json* value, std::string_view key) const;
  void require(bool isRight, std::string_view wanted) const;
  void readNumbers(std::span<float> numbers, double largest, bool nullIsZero) const;

  const nlohmann::ordered_json* value_;
  std::shared_ptr<const Document> document_;
  std::shared_ptr<const std::string> path_;  ///< For an item, its list's, which all the items share.
  std::optional<std::size_t> index_;
};

}  // namespace gestura::impl::inline formats
