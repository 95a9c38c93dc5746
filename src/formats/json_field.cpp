#include "formats/json_field.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/json.hpp"

namespace gestura::impl {

JsonField::JsonField(const Json& value, std::string file)
    : value_(&value), place_(std::make_shared<const std::string>(std::move(file))) {}

std::string JsonField::place() const { return index_ ? fmt::format("{}[{}]", *place_, *index_) : *place_; }

Location JsonField::where() const { return {place()}; }

bool JsonField::isText() const { return value_->is_string(); }
bool JsonField::isNull() const { return value_->is_null(); }

std::string JsonField::text() const {
  if (!isText()) reject("must be text in quotes");
  return value_->get<std::string>();
}

std::string JsonField::name() const {
  const std::string whole = text();
  if (!kNameLimit.allows(whole.size())) kNameLimit.refuse(where());
  return std::string(trimmed(whole));
}

bool JsonField::flag() const {
  if (!value_->is_boolean()) reject("must be true or false");
  return value_->get<bool>();
}

double JsonField::number(double low, double high) const {
  if (!value_->is_number() || value_->get<double>() < low || value_->get<double>() > high) {
    reject(fmt::format("must be a number from {:.10g} to {:.10g}{}", low, high,
                       isText() ? ", without quotes" : ""));
  }
  return value_->get<double>();
}

std::vector<JsonField> JsonField::items(const Limit& limit) const {
  if (!value_->is_array()) reject("must be a list in [ ]");
  if (!limit.allows(value_->size())) limit.refuse(where());
  std::vector<JsonField> fields(value_->size(), JsonField(*value_, isRoot_ ? place() + ": " : place()));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    fields[i].value_ = &(*value_)[i];
    fields[i].index_ = i;
    fields[i].isRoot_ = false;
  }
  return fields;
}

std::vector<std::string> JsonField::keys() const {
  if (!value_->is_object()) reject("must be an object in { }");
  std::vector<std::string> names;
  for (const auto& entry : value_->items()) names.push_back(entry.key());
  return names;
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
  if (!value_->is_object()) reject("must be an object in { }");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  JsonField member(*found, place().append(isRoot_ ? ": " : ".").append(key));
  member.isRoot_ = false;
  return member;
}

JsonField JsonField::operator[](const std::string& key) const {
  const std::optional<JsonField> field = find(key);
  if (!field) reject(fmt::format("\"{}\" is missing", key));
  return *field;
}

std::string JsonField::textOr(const std::string& key, std::string_view fallback) const {
  const std::optional<JsonField> field = find(key);
  return field && !field->isNull() ? field->text() : std::string(fallback);
}

bool JsonField::isSet(const std::string& key) const {
  const std::optional<JsonField> field = find(key);
  return field && field->flag();
}

std::vector<JsonField> JsonField::itemsAt(const std::string& key, const Limit& limit) const {
  const std::optional<JsonField> field = find(key);
  return field ? field->items(limit) : std::vector<JsonField>();
}

void JsonField::allowOnly(std::string_view known) const {
  const std::vector<std::string_view> words = split(known);
  for (const std::string& key : keys()) {
    if (std::ranges::count(words, key) > 0) continue;
    kNameLimit.check(key.size(), where(), "a key");
    const std::vector<std::string> names(words.begin(), words.end());
    reject(fmt::format("unknown key \"{}\"{}", key, suggestion(key, names, 1)));
  }
}

void JsonField::requireVersion(int latest) const {
  const std::optional<JsonField> version = find("version");
  if (version && version->number(1, 1e6) > latest) {
    version->reject(fmt::format("this release reads up to version {}; update Gestura", latest));
  }
}

}  // namespace gestura::impl
