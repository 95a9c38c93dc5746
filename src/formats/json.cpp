#include "formats/json.hpp"

#include <map>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Calls `visit` with each bracket, comma and string, outside comments, and with how many brackets are open
/// after it, until that gives false. It needs no memory, and takes malformed text too.
void scanJson(std::string_view text, const auto& visit) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    const char c = text[at];
    if (c == '/') {
      const bool isBlockComment = text.substr(at).starts_with("/*");
      at = isBlockComment ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (at == std::string_view::npos) return;
      at += isBlockComment ? 1 : 0;
      continue;
    }
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (c != ',') {
      continue;
    }
    if (!visit(text.substr(start, at + 1 - start), depth)) return;
  }
}

bool opens(std::string_view token) { return token[0] == '[' || token[0] == '{'; }

/// Copying and printing JSON recurse, and a value takes many times the memory of its text.
void checkShape(std::string_view text, const std::string& file, const Limit& values) {
  std::size_t count = 0;
  scanJson(text, [&](std::string_view token, std::size_t depth) {
    const auto where = [&] { return Location{file, lineAt(text, token.data() - text.data())}; };
    if (depth > kJsonDepthLimit.most)
      kJsonDepthLimit.refuse(where(), "malformed JSON: it is nested too deeply, which");
    if ((opens(token) || token[0] == ',') && ++count > values.most) values.refuse(where());
    return true;
  });
}

/// Makes each object once its members are known. The library's own builder searches an ordered object for
/// every key that it adds, and copies all the members whenever the object grows.
class DocumentBuilder final : public Json::json_sax_t {
 public:
  DocumentBuilder(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Json take() && { return std::move(values_.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }

  bool key(string_t& key) override {
    keys_.push_back(key);
    return true;
  }

  bool end_array() override {
    const auto first = values_.begin() + starts_.back();
    return close(Json::array_t(std::make_move_iterator(first), std::make_move_iterator(values_.end())));
  }

  bool end_object() override {
    constexpr std::ptrdiff_t kFewKeys = 32;
    const std::ptrdiff_t count = std::ssize(values_) - starts_.back();
    Json::object_t object;
    object.reserve(count);
    std::map<std::string_view, Json*> members;
    for (std::ptrdiff_t i = -count; i < 0; ++i) {
      const std::string& key = keys_.end()[i];
      Json* member = count <= kFewKeys ? &object[key] : members[key];
      if (member == nullptr) member = members[key] = &object.emplace_back(key, nullptr).second;
      *member = std::move(values_.end()[i]);
    }
    keys_.erase(keys_.end() - count, keys_.end());
    return close(std::move(object));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr int kNumberOverflow = 406;
    constexpr std::size_t kLongestCause = 200;  // The library quotes the token, which may be a whole buffer.
    const std::string_view message = error.what();
    const std::string_view cause = error.id == kNumberOverflow
                                       ? "a number is too large"
                                       : message.substr(message.find(": ") + 2, kLongestCause);
    const Location where{file_, lineAt(text_, position - 1)};
    const std::string_view rest = text_.substr(std::min(position - 1, text_.size()));
    if (rest.starts_with("```")) fail(where, kFenced);
    if (rest.find_first_of("]}") == 0 && trimmed(text_.substr(0, position - 1)).ends_with(','))
      fail(where, "malformed JSON: nothing follows the last comma; remove it");
    fail(where, "malformed JSON: " + legible(cause));
  }

 private:
  bool add(Json value) {
    values_.push_back(std::move(value));
    return true;
  }

  bool open() {
    starts_.push_back(std::ssize(values_));
    return true;
  }

  bool close(Json container) {
    values_.erase(values_.begin() + starts_.back(), values_.end());
    starts_.pop_back();
    return add(std::move(container));
  }

  std::string_view text_;
  const std::string& file_;
  /// Of all the containers that are open, outermost first.
  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<std::ptrdiff_t> starts_;
};

}  // namespace

Json parseJson(std::string_view bytes, const std::string& file, const Limit& values) {
  const std::string_view text = asText(bytes, file);
  checkShape(text, file, values);
  DocumentBuilder builder(text, file);
  Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
  return std::move(builder).take();
}

std::size_t listLength(std::string_view json, std::string_view key) {
  const std::size_t listDepth = key.empty() ? 1 : 2;
  std::size_t count = 0;
  bool inList = key.empty();
  scanJson(json, [&](std::string_view token, std::size_t depth) {
    if (token[0] == '"' && depth == listDepth - 1) inList = token.substr(1, token.size() - 2) == key;
    count += inList && opens(token) && depth == listDepth + 1 ? 1 : 0;
    return true;
  });
  return count;
}

std::size_t valueLength(std::string_view json) {
  std::size_t length = json.size();
  scanJson(json, [&](std::string_view token, std::size_t depth) {
    if (depth > 0 || (token[0] != ']' && token[0] != '}')) return true;
    length = token.data() + 1 - json.data();
    return false;
  });
  return length;
}

std::string jsonText(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gestura::impl::inline formats
