#include "formats/model/assimp/fbx_outline.hpp"

#include <charconv>
#include <cstdint>
#include <cstring>
#include <map>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/model/assimp/node_graph.hpp"

namespace gestura::impl::inline formats {
namespace {

/// An FBX file's "Model" records, which are its nodes, and the connections between its objects.
struct FbxOutline {
  Location where;
  std::map<std::int64_t, int> nodeOfId;
  std::vector<std::pair<std::int64_t, std::int64_t>> childAndParent;

  void addNode(std::int64_t id) {
    nodeOfId.emplace(id, nodeOfId.size());
    kNodeLimit.check(nodeOfId.size(), where);
  }
};

/// Little-endian, of `size` bytes. 0 past the end.
std::uint64_t storedAt(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  if (offset + size <= bytes.size()) std::memcpy(&value, bytes.data() + offset, size);
  return value;
}

/// A record has its end, the count and the size of its properties, its name, those properties, and records.
void outlineBinary(std::string_view bytes, FbxOutline& outline) {
  constexpr std::size_t kVersionAt = 23;
  constexpr std::string_view kBetweenObjects{"S\2\0\0\0OOL", 8};
  const std::size_t word = storedAt(bytes, kVersionAt, 4) >= 7500 ? 8 : 4;
  std::vector<std::uint64_t> ends;
  for (std::size_t at = kVersionAt + 4; at + 3 * word < bytes.size();) {
    while (!ends.empty() && ends.back() <= at) ends.pop_back();
    const std::uint64_t end = storedAt(bytes, at, word);
    if (end == 0 && ends.empty()) return;
    const std::string_view name = bytes.substr(at + 3 * word + 1, storedAt(bytes, at + 3 * word, 1));
    const std::size_t start = at + 3 * word + 1 + name.size();
    const std::string_view properties = bytes.substr(start, storedAt(bytes, at + 2 * word, word));
    const auto idAt = [&](std::size_t offset) {
      return static_cast<std::int64_t>(storedAt(properties, offset, 8));
    };
    if (name == "Model" && properties.starts_with('L')) outline.addNode(idAt(1));
    if (name == "C" && properties.starts_with(kBetweenObjects))
      outline.childAndParent.emplace_back(idAt(8), idAt(17));
    ends.push_back(end);
    kNodeDepthLimit.check(ends.size(), outline.where);
    at = start + properties.size();
  }
}

std::int64_t idIn(std::string_view word) {
  std::int64_t id = 0;
  std::from_chars(word.data(), word.data() + word.size(), id);
  return id;
}

/// `rest` follows the colon.
void outlineTextRecord(std::string_view key, std::string_view rest, FbxOutline& outline) {
  constexpr std::size_t kLongestIds = 80;
  if (key != "Model" && key != "C") return;
  const std::vector<std::string_view> words = split(rest.substr(0, kLongestIds), ", \t\r\n");
  if (key == "Model" && !words.empty()) outline.addNode(idIn(words[0]));
  if (key == "C" && words.size() >= 3 && words[0] == "\"OO\"")
    outline.childAndParent.emplace_back(idIn(words[1]), idIn(words[2]));
}

void outlineText(std::string_view text, FbxOutline& outline) {
  std::size_t depth = 0;
  std::size_t word = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c >= 'A' && c <= 'z') continue;
    if (c == ':') outlineTextRecord(text.substr(word, at - word), text.substr(at + 1), outline);
    if (c == '"') at = std::min(text.find('"', at + 1), text.size());
    if (c == ';') at = std::min(text.find_first_of("\r\n", at), text.size());
    if (c == '{') kNodeDepthLimit.check(++depth, outline.where);
    if (c == '}' && depth > 0) --depth;
    word = at + 1;
  }
}

}  // namespace

void checkFbxOutline(std::string_view bytes, const std::string& file) {
  FbxOutline outline{{file}};
  if (bytes.starts_with("Kaydara FBX Binary")) {
    outlineBinary(bytes, outline);
  } else {
    outlineText(bytes, outline);
  }
  outline.nodeOfId.emplace(0, outline.nodeOfId.size());  // The root has no record.
  NodeGraph graph(outline.nodeOfId.size());
  for (const auto& [child, parent] : outline.childAndParent) {
    if (outline.nodeOfId.contains(child) && outline.nodeOfId.contains(parent))
      graph[outline.nodeOfId[parent]].push_back(outline.nodeOfId[child]);
  }
  checkGraph(graph, "nodes", file);
}

}  // namespace gestura::impl::inline formats
