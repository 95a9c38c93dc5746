#include "formats/script/json_markup.hpp"

#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr int kVersion = 1;

std::string scalarOf(const JsonField& field) {
  const Json& value = field.value();
  if (value.is_structured()) field.reject("must be a text, a number, true or false");
  return value.is_string() ? field.text() : value.is_null() ? "" : jsonText(value);
}

/// ["a", "b"] is "a,b", and {"time": 1} is "time=1".
std::string attributeOf(const JsonField& field) {
  if (!field.value().is_structured()) return scalarOf(field);
  std::vector<std::string> parts;
  if (field.isList()) {
    for (const JsonField& item : field.items()) parts.push_back(scalarOf(item));
  } else {
    for (const auto& [key, member] : field.members(kAttributeLimit))
      parts.push_back(key + "=" + scalarOf(member));
  }
  return joined(parts, ",");
}

/// With every key but the space-separated `others` as an attribute.
Markup elementOf(std::string name, const JsonField& field, std::string_view others = "") {
  Markup element{.name = std::move(name), .where = field.where()};
  const std::vector<std::string_view> excluded = split(others);
  for (const auto& [key, member] : field.required().members(kAttributeLimit)) {
    if (std::ranges::count(excluded, key) == 0) element.set(key, attributeOf(member));
  }
  return element;
}

Markup textOf(const JsonField& field) {
  Markup text{.name = "text", .where = field.where()};
  for (const JsonField& piece : field.isList() ? field.items(kElementLimit) : std::vector{field}) {
    text.children.push_back(piece.isObject()
                                ? elementOf("sync", piece, "sync").set("id", scalarOf(piece["sync"]))
                                : Markup{.text = piece.text()});
  }
  return text;
}

Markup behaviorOf(const JsonField& field) {
  const std::string kind = field["kind"].name();
  if (kind.empty()) field["kind"].reject("is empty");
  Markup element = elementOf(kind, field, "kind required text poses units");
  if (const JsonField text = field["text"]) element.children.push_back(textOf(text));
  for (const JsonField& pose : field["poses"].items(kListLimit))
    element.children.push_back(elementOf("pose", pose));
  for (const JsonField& unit : field["units"].items(kListLimit))
    element.children.push_back(elementOf(unit.value().contains("au") ? "facs" : "lexeme", unit));
  return element;
}

Markup constraintOf(const JsonField& field) {
  field.allowOnly("synchronize before after refs required");
  const Json& value = field.value();
  const bool equal = value.contains("synchronize");
  const std::string kind = equal ? "synchronize" : value.contains("before") ? "before" : "after";
  if (value.count("synchronize") + value.count("before") + value.count("after") != 1)
    field.reject("must have one of synchronize, before and after");
  Markup rule{.name = kind, .where = field.where()};
  if (!equal) rule.set("ref", scalarOf(field[kind]));
  for (const JsonField& ref : field[equal ? kind : "refs"].required().items(kConstraintLimit))
    rule.add("sync").set("ref", scalarOf(ref)).where = ref.where();
  return {.name = "constraint", .children = {rule}, .where = rule.where};
}

Json jsonOf(const Markup::Attribute& attribute) {
  using Type = Markup::Attribute::Type;
  if (attribute.type == Type::Text) return attribute.value;
  if (attribute.type == Type::Literal) return parseJson(attribute.value, "");
  return split(attribute.value, ",");
}

std::string withoutPrefix(const std::string& name) { return name.substr(name.find(':') + 1); }

Json objectOf(const Markup& element, Json object = Json::object()) {
  for (const Markup::Attribute& attribute : element.attributes) {
    if (!attribute.name.starts_with("xmlns")) object[withoutPrefix(attribute.name)] = jsonOf(attribute);
  }
  return object;
}

Json textJson(const Markup& text) {
  Json pieces = Json::array();
  for (const Markup& piece : text.children) {
    if (piece.name.empty() && piece.text.empty()) continue;
    Json mark = objectOf(piece, {{"sync", nullptr}});
    mark["sync"] = mark["id"];
    mark.erase("id");
    pieces.push_back(piece.name.empty() ? Json(piece.text) : mark);
  }
  return pieces.size() == 1 && pieces[0].is_string() ? pieces[0] : pieces;
}

Json behaviorJson(const Markup& element) {
  Json behavior = objectOf(element, {{"kind", withoutPrefix(element.name)}});
  for (const Markup& child : element.children) {
    if (child.is("text")) {
      behavior["text"] = textJson(child);
    } else if (child.is("stance")) {
      behavior["stance"] = child.attributes.front().value;
    } else {
      behavior[child.is("pose") ? "poses" : "units"].push_back(objectOf(child));
    }
  }
  return behavior;
}

Json constraintJson(const Markup& rule) {
  Json constraint;
  if (!rule.attributes.empty()) constraint[rule.name] = jsonOf(rule.attributes.front());
  for (const Markup& sync : rule.children)
    constraint[rule.attributes.empty() ? rule.name : "refs"].push_back(jsonOf(sync.attributes.front()));
  return constraint;
}

}  // namespace

Markup parseJsonBlock(std::string_view text, const std::string& file) {
  const Json document = parseJson(text, file, kScriptValueLimit);
  const JsonField root(document, file);
  if (!document.is_object() || !(document.contains("behaviors") || document.contains("id")))
    fail({file}, R"(is no block; one looks like {"behaviors": [{"kind": "gesture", "lexeme": "WAVE"}]})");
  root.requireVersion(kVersion);
  Markup bml = elementOf("bml", root, "$schema version behaviors constraints");
  const auto add = [&](const JsonField& field, Markup element) {
    (field["required"].flagOr() ? bml.add("required") : bml).children.push_back(std::move(element));
  };
  for (const JsonField& field : root["behaviors"].items(kBehaviorLimit)) add(field, behaviorOf(field));
  for (const JsonField& field : root["constraints"].items(kConstraintLimit)) add(field, constraintOf(field));
  return bml;
}

std::string jsonBlockText(const Markup& bml) {
  // One behaviour to a line reads, and compares, best.
  std::vector<std::string> behaviors;
  std::vector<std::string> constraints;
  for (const Markup& child : bml.children) {
    const Markup& element = child.is("required") ? child.children.front() : child;
    Json entry = element.is("constraint") ? constraintJson(element.children.front()) : behaviorJson(element);
    if (child.is("required")) entry["required"] = true;
    (element.is("constraint") ? constraints : behaviors).push_back("\n    " + jsonText(entry));
  }
  std::string text = jsonText(objectOf(bml, {{"version", kVersion}}), 2);
  text.erase(text.rfind('\n'));
  text += ",\n  \"behaviors\": [" + joined(behaviors, ",") + "\n  ]";
  if (!constraints.empty()) text += ",\n  \"constraints\": [" + joined(constraints, ",") + "\n  ]";
  return text + "\n}\n";
}

}  // namespace gestura::impl::inline formats
