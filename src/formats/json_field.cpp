#include "formats/json_field.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/text.hpp"
#include "formats/json.hpp"

namespace gestura::impl::inline formats {

JsonField::JsonField(const Json& root, std::string file, Wording wording)
    : value_(&root),
      document_(std::make_shared<const Document>(Document{std::move(file), wording})),
      path_(std::make_shared<const std::string>()) {}

std::string JsonField::path() const { return index_ ? fmt::format("{}[{}]", *path_, *index_) : *path_; }

Location JsonField::where() const {
  return {path().empty() ? document_->file : fmt::format("{}: {}", document_->file, path())};
}

std::string JsonField::message(std::string_view cause) const {
  if (document_->wording == Wording::Labelled) return located(where(), cause);
  const bool isRequest = document_->wording == Wording::Request;
  const char* root = isRequest ? "the request" : "the document";
  const std::string subject = path().empty() ? root : isRequest ? fmt::format("\"{}\"", path()) : path();
  return located({document_->file}, fmt::format("{} {}", subject, cause));
}

JsonField::operator bool() const { return exists() && !value_->is_null(); }
bool JsonField::isText() const { return exists() && value_->is_string(); }
bool JsonField::isList() const { return exists() && value_->is_array(); }
bool JsonField::isObject() const { return exists() && value_->is_object(); }

const Json& JsonField::value() const {
  if (exists()) return *value_;
  if (document_->wording != Wording::Labelled || index_) reject("is missing");
  const std::size_t key = path_->rfind('.') + 1;
  child(nullptr, path_->substr(0, key == 0 ? 0 : key - 1))
      .reject(fmt::format("\"{}\" is missing", path_->substr(key)));
}

void JsonField::require(bool isRight, std::string_view wanted) const {
  if (!isRight) reject(fmt::format("must be {}", wanted));
}

JsonField JsonField::required() const {
  if (value().is_null()) reject("is missing");
  return *this;
}

const std::string& JsonField::text() const {
  require(value().is_string(), "text in quotes");
  return value_->get_ref<const std::string&>();
}

std::string JsonField::name() const {
  if (!kNameLimit.allows(text().size())) kNameLimit.refuse(where());
  return std::string(trimmed(text()));
}

bool JsonField::flag() const {
  require(value().is_boolean(), "true or false");
  return value_->get<bool>();
}

double JsonField::number(double low, double high) const {
  if (value().is_number() && value_->get<double>() >= low && value_->get<double>() <= high)
    return value_->get<double>();
  reject(fmt::format("must be a number from {:.10g} to {:.10g}{}", low, high,
                     isText() ? ", without quotes" : ""));
}

std::size_t JsonField::whole() const {
  const double number = value().is_number() ? value_->get<double>() : -1;
  require(number >= 0 && number <= 0xFFFFFFFF && number == std::floor(number),
          "a whole number from 0 to 4294967295");
  return static_cast<std::size_t>(number);
}

std::size_t JsonField::choice(const std::vector<std::string>& names) const {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (sameIgnoringCase(names[i], text())) return i;
  }
  reject(fmt::format("is \"{}\" and must be one of {}", text(), joined(names)));
}

void JsonField::readNumbers(std::span<float> numbers, double largest, bool nullIsZero) const {
  if (!value().is_array() || size() != numbers.size())
    reject(fmt::format("must be a list of {} numbers", numbers.size()));
  std::ranges::transform(items(), numbers.begin(), [&](const JsonField& item) {
    return nullIsZero && !item ? 0 : static_cast<float>(item.number(-largest, largest));
  });
}

int JsonField::indexIn(const JsonField& list) const {
  const std::size_t index = whole();
  if (index >= list.size())
    reject(fmt::format("is {}, but the file has {} {}", index, list.size(), list.path()));
  return static_cast<int>(index);
}

JsonField JsonField::child(const Json* value, std::string path) const {
  JsonField field = *this;
  field.value_ = value;
  field.path_ = std::make_shared<const std::string>(std::move(path));
  field.index_.reset();
  return field;
}

JsonField JsonField::member(const Json* value, std::string_view key) const {
  std::string own = path();
  return child(value, own.append(own.empty() ? "" : ".").append(key));
}

JsonField JsonField::operator[](std::string_view key) const {
  if (!*this && !index_ && !path_->empty()) return member(nullptr, key);
  require(isObject(), "an object in { }");
  const auto found = value_->find(std::string(key));
  return member(found == value_->end() ? nullptr : &*found, key);
}

std::vector<std::string> JsonField::keys() const {
  std::vector<std::string> names;
  if (!*this) return names;
  require(isObject(), "an object in { }");
  for (const auto& entry : value_->get_ref<const Json::object_t&>()) names.push_back(entry.first);
  return names;
}

std::vector<std::pair<std::string, JsonField>> JsonField::members(const Limit& limit) const {
  std::vector<std::pair<std::string, JsonField>> fields;
  if (!*this) return fields;
  require(isObject(), "an object in { }");
  if (!limit.allows(value_->size())) limit.refuse(where());
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>())
    fields.emplace_back(key, member(&value, key));
  return fields;
}

std::size_t JsonField::size() const {
  if (!*this) return 0;
  require(isList(), "a list in [ ]");
  return value_->size();
}

JsonField JsonField::at(std::size_t index) const {
  JsonField item = child(index < size() ? &(*value_)[index] : nullptr, path());
  item.index_ = index;
  return item.required();
}

std::vector<JsonField> JsonField::items(const Limit& limit) const {
  if (!limit.allows(size())) limit.refuse(where());
  std::vector<JsonField> fields(size(), child(nullptr, path()));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    fields[i].value_ = &(*value_)[i];
    fields[i].index_ = i;
  }
  return fields;
}

void JsonField::allowOnly(std::string_view known) const {
  const std::vector<std::string_view> words = split(known);
  for (const std::string& key : keys()) {
    if (std::ranges::count(words, key) > 0) continue;
    const std::vector<std::string> names(words.begin(), words.end());
    if (document_->wording == Wording::Request)
      (*this)[key].reject(names.empty() ? "is unknown; there are no keys"
                                        : "is unknown; the keys are: " + joined(names));
    kNameLimit.check(key.size(), where(), "a key");
    reject(fmt::format("unknown key \"{}\"{}", key, suggestion(key, names, 1)));
  }
}

void JsonField::requireVersion(int latest) const {
  const JsonField version = (*this)["version"];
  if (version && version.number(1, 1e6) > latest)
    version.reject(fmt::format("this release reads up to version {}; update Gestura", latest));
}

}  // namespace gestura::impl::inline formats
