#include "formats/model/gltf/field.hpp"

#include <fmt/core.h>

#include "formats/model/limits.hpp"

namespace gestura::impl::gltf {

void Field::require(bool hasRightType, std::string_view type) const {
  if (!hasRightType) reject(*this ? fmt::format("must be {}", type) : "is missing");
}

Field Field::operator[](std::string_view key) const {
  const Json* member = nullptr;
  if (*this) {
    require(value_->is_object(), "an object");
    const auto found = value_->find(std::string(key));
    if (found != value_->end()) member = &*found;
  }
  return {member, file_, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

std::vector<std::string> Field::keys() const {
  std::vector<std::string> all;
  if (!*this) return all;
  require(value_->is_object(), "an object");
  for (const auto& member : value_->items()) all.push_back(member.key());
  return all;
}

std::size_t Field::size() const {
  if (!*this) return 0;
  require(value_->is_array(), "a list");
  return value_->size();
}

Field Field::at(std::size_t index) const {
  Field item(index < size() ? &(*value_)[index] : nullptr, file_, fmt::format("{}[{}]", path_, index));
  if (!item) item.reject("is missing");
  return item;
}

std::vector<Field> Field::items() const {
  std::vector<Field> all;
  all.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) all.push_back(at(index));
  return all;
}

std::size_t Field::whole() const {
  const double number = *this && value_->is_number() ? value_->get<double>() : -1;
  require(number >= 0 && number <= 0xFFFFFFFF && number == std::floor(number),
          "a whole number from 0 to 4294967295");
  return static_cast<std::size_t>(number);
}

float Field::numberOr(float fallback) const {
  if (!*this) return fallback;
  require(value_->is_number() && isSane(value_->get<double>()), "a number of ordinary size");
  return value_->get<float>();
}

bool Field::flag() const {
  if (!*this) return false;
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string_view Field::textOr(std::string_view fallback) const {
  if (!*this) return fallback;
  require(value_->is_string(), "a string");
  return value_->get_ref<const std::string&>();
}

int Field::indexIn(const Field& list) const {
  const std::size_t index = whole();
  if (index >= list.size())
    reject(fmt::format("is {}, but the file has {} {}", index, list.size(), list.path_));
  return static_cast<int>(index);
}

void Field::readNumbers(float* numbers, std::size_t count) const {
  if (size() != count) reject(fmt::format("must be a list of {} numbers", count));
  for (std::size_t i = 0; i < count; ++i) numbers[i] = at(i).numberOr(0);
}

void Field::reject(std::string_view problem) const {
  fail({*file_}, fmt::format("{} {}", path_.empty() ? "the document" : path_, problem));
}

void Field::warn(const WarningHandler& warnings, std::string_view problem) const {
  impl::warn(warnings, {*file_}, fmt::format("{} {}", path_, problem));
}

}  // namespace gestura::impl::gltf
