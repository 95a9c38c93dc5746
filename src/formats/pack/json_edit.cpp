#include "formats/pack/json_edit.hpp"

#include "formats/file.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

/// With a space after each comma and colon.
std::string oneLine(const Json& value) {
  std::string line;
  for (const char c : jsonText(value, 0)) {
    if (c != '\n') {
      line += c;
    } else if (line.ends_with(',')) {
      line += ' ';
    }
  }
  return line;
}

std::string memberText(const std::string& key, const Json& value) {
  return jsonText(key) + ": " + oneLine(value);
}

}  // namespace

JsonListEditor::JsonListEditor(std::string text)
    : text_(std::move(text)), newline_(text_.find("\r\n") == std::string::npos ? "\n" : "\r\n") {}

void JsonListEditor::append(const std::string& list, const Json& object) {
  if (!member(root(), list)) add(root(), memberText(list, Json::array()));
  std::string lines;
  for (const auto& item : object.items())
    lines += (lines.empty() ? "{\n  " : ",\n  ") + memberText(item.key(), item.value());
  add(member(root(), list)->value, lines + "\n}");
}

void JsonListEditor::remove(const std::string& list, std::size_t index) {
  const std::vector<Part> items = partsOf(member(root(), list)->value);
  const Part item = items[index];
  const bool last = index + 1 == items.size();
  if (!last) text_.erase(skipBlank(item.end), 1);
  text_.erase(item.begin, item.end - item.begin);
  const std::size_t line = lineStart(item.begin);
  const std::size_t filled = text_.find_first_not_of(" \t\r", line);
  if (text_[filled] == '\n') text_.erase(line, filled + 1 - line);
  if (last && index > 0) text_.erase(skipBlank(items[index - 1].end), 1);
}

void JsonListEditor::update(const std::string& list, std::size_t index, const Json& members) {
  const std::size_t object = partsOf(member(root(), list)->value)[index].value;
  for (const auto& item : members.items()) {
    if (const std::optional<Part> old = member(object, item.key())) {
      text_.replace(old->value, old->end - old->value, oneLine(item.value()));
    } else {
      add(object, memberText(item.key(), item.value()));
    }
  }
}

/// Spaces and comments.
std::size_t JsonListEditor::skipBlank(std::size_t at) const {
  while (text_[at = text_.find_first_not_of(kSpace, at)] == '/')
    at = text_[at + 1] == '*' ? text_.find("*/", at + 2) + 2 : text_.find_first_of("\r\n", at);
  return at;
}

std::size_t JsonListEditor::skipValue(std::size_t at) const {
  if (text_[at] == '"') {
    while (text_[++at] != '"') at += text_[at] == '\\' ? 1 : 0;
    return at + 1;
  }
  if (text_[at] != '{' && text_[at] != '[') return text_.find_first_of(" \t\r\n,]}/", at);
  const std::vector<Part> parts = partsOf(at);
  return skipBlank(parts.empty() ? at + 1 : parts.back().end) + 1;
}

std::size_t JsonListEditor::root() const { return skipBlank(text_.size() - asText(text_, "").size()); }

std::vector<JsonListEditor::Part> JsonListEditor::partsOf(std::size_t container) const {
  std::vector<Part> parts;
  for (std::size_t at = skipBlank(container + 1); text_[at] != ']' && text_[at] != '}';) {
    const std::size_t value = text_[container] == '{' ? skipBlank(skipBlank(skipValue(at)) + 1) : at;
    parts.push_back({at, value, skipValue(value)});
    at = skipBlank(parts.back().end);
    if (text_[at] == ',') at = skipBlank(at + 1);
  }
  return parts;
}

/// Of a key that is repeated, the last counts, as it does for the parser.
std::optional<JsonListEditor::Part> JsonListEditor::member(std::size_t object, const std::string& key) const {
  std::optional<Part> found;
  for (const Part& part : partsOf(object)) {
    if (parseJson(text_.substr(part.begin, skipValue(part.begin) - part.begin), "") == key) found = part;
  }
  return found;
}

std::size_t JsonListEditor::lineStart(std::size_t at) const {
  return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
}

std::string JsonListEditor::indentAt(std::size_t at) const {
  const std::size_t line = lineStart(at);
  return text_.substr(line, text_.find_first_not_of(" \t", line) - line);
}

/// On a new line at the end, after any comment that is there.
void JsonListEditor::add(std::size_t container, std::string_view lines) {
  const std::vector<Part> parts = partsOf(container);
  const std::size_t close = skipValue(container) - 1;
  const std::size_t place = text_.find_last_not_of(kSpace, close - 1) + 1;
  const bool spread = !parts.empty() && lineStart(parts.back().begin) > container;
  const std::string margin = newline_ + (spread ? indentAt(parts.back().begin) : indentAt(container) + "  ");
  std::string added = margin;
  for (const char c : lines) added += c == '\n' ? margin : std::string(1, c);
  if (lineStart(close) <= place) added += newline_ + indentAt(container);
  text_.insert(place, added);
  if (!parts.empty()) text_.insert(parts.back().end, ",");
}

}  // namespace gestura::impl::inline formats
