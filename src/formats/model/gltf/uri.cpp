#include "formats/model/gltf/uri.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/encodings.hpp"
#include "formats/file.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats::gltf {

std::string readUri(const JsonField& uri, const std::filesystem::path& folder, const FileSource& files) {
  const std::string_view text = uri.textOr();
  if (sameIgnoringCase(text.substr(0, 5), "data:")) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.reject("is a data: URI without data");
    std::optional<std::string> data = percentDecoded(text.substr(comma + 1));
    if (text.substr(0, comma).ends_with(";base64")) data = fromBase64(*data);
    if (!data) uri.reject("holds malformed base64");
    return std::move(*data);
  }
  std::string name = percentDecoded(text);
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with('/') || name.find(':') < name.find('/')) {
    uri.reject(fmt::format("is \"{}\"; only data: URIs and paths relative to the file are read", text));
  }
  const std::filesystem::path path = folder / toPath(name);
  if (!files.has(path)) {
    uri.reject(fmt::format(
        "names \"{}\", which {}", name,
        files.isOnDisk() ? "is not beside the file" : "was not given; export the model as one GLB"));
  }
  return readFile(path, kMotionSizeLimit, files);
}

}  // namespace gestura::impl::inline formats::gltf
