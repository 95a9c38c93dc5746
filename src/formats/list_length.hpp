#pragma once

#include <cstddef>
#include <string_view>

namespace gestura::impl {

/// How many objects and lists the JSON document's own list `key` holds, or the document itself if `key` is
/// empty. It lets a reader refuse a million of them without the seconds that parsing would take.
inline std::size_t listLength(std::string_view json, std::string_view key) {
  const std::ptrdiff_t listDepth = key.empty() ? 1 : 2;
  std::size_t count = 0;
  std::ptrdiff_t depth = 0;
  bool inList = key.empty();
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"') {
      const std::size_t start = ++at;
      while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
      if (depth == listDepth - 1) inList = json.substr(start, at - start) == key;
    } else if (c == '{' || c == '[') {
      count += inList && depth == listDepth ? 1 : 0;
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return count;
}

}  // namespace gestura::impl
