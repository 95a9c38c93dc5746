#include "formats/script/json_markup.hpp"

#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl {
namespace {

constexpr int kVersion = 1;

/// A value with its place in the document.
struct Node {
  const Json& value;
  JsonField field;

  Node operator[](const std::string& key) const {
    const JsonField member = field[key];
    return {value[key], member};
  }

  std::vector<Node> items() const {
    std::vector<Node> nodes;
    for (const JsonField& item : field.items()) nodes.push_back({value[nodes.size()], item});
    return nodes;
  }

  std::string scalar() const {
    if (value.is_structured()) field.reject("must be a text, a number, true or false");
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
  }

  /// ["a", "b"] is "a,b", and {"time": 1} is "time=1".
  std::string attribute() const {
    if (!value.is_structured()) return scalar();
    std::vector<std::string> parts;
    parts.reserve(value.size());
    if (value.is_array()) {
      for (const Node& item : items()) parts.push_back(item.scalar());
    } else {
      for (const std::string& key : field.keys()) parts.push_back(key + "=" + (*this)[key].scalar());
    }
    return joined(parts, ",");
  }
};

/// With every key but the space-separated `others` as an attribute.
Markup elementOf(std::string name, const Node& node, std::string_view others = "") {
  Markup element{.name = std::move(name), .where = node.field.where()};
  for (const std::string& key : node.field.keys()) {
    if (std::ranges::count(split(others), key) == 0) element.set(key, node[key].attribute());
  }
  return element;
}

std::vector<Node> itemsAt(const Node& node, const std::string& key) {
  return node.value.contains(key) ? node[key].items() : std::vector<Node>();
}

Markup textOf(const Node& node) {
  Markup text{.name = "text", .where = node.field.where()};
  for (const Node& piece : node.value.is_array() ? node.items() : std::vector{node}) {
    text.children.push_back(piece.value.is_object()
                                ? elementOf("sync", piece, "sync").set("id", piece["sync"].scalar())
                                : Markup{.text = piece.field.text()});
  }
  return text;
}

Markup behaviorOf(const Node& node) {
  const std::string kind = node.field["kind"].text();
  if (kind.empty()) node.field["kind"].reject("is empty");
  Markup element = elementOf(kind, node, "kind required text poses units");
  if (node.value.contains("text")) element.children.push_back(textOf(node["text"]));
  for (const Node& pose : itemsAt(node, "poses")) element.children.push_back(elementOf("pose", pose));
  for (const Node& unit : itemsAt(node, "units"))
    element.children.push_back(elementOf(unit.value.contains("au") ? "facs" : "lexeme", unit));
  return element;
}

Markup constraintOf(const Node& node) {
  node.field.allowOnly("synchronize before after refs required");
  const bool equal = node.value.contains("synchronize");
  const std::string kind = equal ? "synchronize" : node.value.contains("before") ? "before" : "after";
  if (node.value.count("synchronize") + node.value.count("before") + node.value.count("after") != 1)
    node.field.reject("must have one of synchronize, before and after");
  Markup rule{.name = kind, .where = node.field.where()};
  if (!equal) rule.set("ref", node[kind].scalar());
  for (const Node& ref : node[equal ? kind : "refs"].items())
    rule.add("sync").set("ref", ref.scalar()).where = ref.field.where();
  return {.name = "constraint", .children = {rule}, .where = rule.where};
}

Json jsonOf(const Markup::Attribute& attribute) {
  using Type = Markup::Attribute::Type;
  if (attribute.type == Type::Text) return attribute.value;
  if (attribute.type == Type::Literal) return Json::parse(attribute.value);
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
  const Json document = parseJson(text, file);
  const Node root{document, JsonField(document, file)};
  if (!document.is_object() || !(document.contains("behaviors") || document.contains("id")))
    fail({file}, R"(is no block; one looks like {"behaviors": [{"kind": "gesture", "lexeme": "WAVE"}]})");
  if (document.contains("version")) root.field.requireVersion(kVersion);
  Markup bml = elementOf("bml", root, "$schema version behaviors constraints");
  for (const auto& [key, convert] : {std::pair("behaviors", &behaviorOf), {"constraints", &constraintOf}}) {
    for (const Node& node : itemsAt(root, key)) {
      Markup element = convert(node);
      const bool required = node.value.contains("required") && node.field["required"].flag();
      (required ? bml.add("required") : bml).children.push_back(std::move(element));
    }
  }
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

}  // namespace gestura::impl
