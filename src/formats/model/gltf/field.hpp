#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "formats/json.hpp"

namespace gestura::impl::gltf {

/// A value in a glTF document, which may be absent. Asking for the wrong type throws an Error that names
/// the value's path, such as "accessors[3].count".
class Field {
 public:
  /// Both must outlive every Field taken from this one.
  Field(const Json& root, const std::string& file) : value_(&root), file_(&file) {}

  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }

  bool isObject() const { return *this && value_->is_object(); }
  bool isList() const { return *this && value_->is_array(); }
  bool isText() const { return *this && value_->is_string(); }

  /// An absent object has none.
  std::vector<std::string> keys() const;

  /// A member of an absent object is absent.
  Field operator[](std::string_view key) const;

  /// An absent list is empty.
  std::size_t size() const;
  Field at(std::size_t index) const;
  std::vector<Field> items() const;

  std::size_t whole() const;
  std::size_t wholeOr(std::size_t fallback) const { return *this ? whole() : fallback; }
  float numberOr(float fallback) const;
  bool flag() const;
  std::string_view textOr(std::string_view fallback = "") const;

  /// This value as a valid index of `list`, and the item there.
  int indexIn(const Field& list) const;
  Field lookUp(const Field& list) const { return list.at(indexIn(list)); }

  /// A list of as many numbers as the glm vector has.
  template <typename Vector>
  Vector vectorOr(Vector value) const {
    if (*this) readNumbers(&value[0], Vector::length());
    return value;
  }
  void readNumbers(float* numbers, std::size_t count) const;

  /// `problem` continues a sentence that begins with the path.
  [[noreturn]] void reject(std::string_view problem) const;
  void warn(const WarningHandler& warnings, std::string_view problem) const;

 private:
  Field(const Json* value, const std::string* file, std::string path)
      : value_(value), file_(file), path_(std::move(path)) {}

  void require(bool hasRightType, std::string_view type) const;

  const Json* value_;
  const std::string* file_;
  std::string path_;
};

}  // namespace gestura::impl::gltf
