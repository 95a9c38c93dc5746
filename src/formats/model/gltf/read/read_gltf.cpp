#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "formats/file.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/gltf/read/reading.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/gltf/uri.hpp"
#include "formats/model/readers.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

void checkDocument(const JsonField& root) {
  const JsonField version = root["asset"]["version"];
  if (!version) root.reject("is not glTF: it has no asset.version");
  if (!version.textOr().starts_with('2')) {
    version.reject(fmt::format("is {}; export the file as glTF 2.0", version.textOr()));
  }
  // The writer adds to these lists, including the entries that reading never visits.
  for (const char* list : {"accessors", "meshes", "textures"}) root[list].size();
  for (const JsonField& scene : root["scenes"].items()) {
    for (const JsonField& node : scene["nodes"].items()) node.indexIn(root["nodes"]);
  }
}

/// Any number of them may name one file, so they share its limit.
std::vector<std::string> readBuffers(const JsonField& root, std::string_view binaryChunk,
                                     const std::filesystem::path& path, const FileSource& files) {
  std::uint64_t claimed = 0;
  for (const JsonField& buffer : root["buffers"].items())
    claimed += buffer["uri"] ? buffer["byteLength"].whole() : 0;
  kMotionSizeLimit.check(claimed, {toUtf8(path)}, "the size of its buffers");
  std::uint64_t read = 0;
  std::vector<std::string> buffers;
  for (const JsonField& buffer : root["buffers"].items()) {
    const std::size_t length = buffer["byteLength"].whole();
    const bool isPlaceholder = !buffer["uri"] && (!buffers.empty() || binaryChunk.empty());
    std::string& bytes = buffers.emplace_back();
    if (isPlaceholder) continue;
    bytes =
        buffer["uri"] ? gltf::readUri(buffer["uri"], path.parent_path(), files) : std::string(binaryChunk);
    if (bytes.size() < length) {
      buffer.reject(fmt::format("is truncated: it has {} of its {} bytes", bytes.size(), length));
    }
    read += bytes.size();
    kMotionSizeLimit.check(read, {toUtf8(path)}, "the size of its buffers");
    bytes.resize(length);
    if (bytes.capacity() / 2 > length) bytes.shrink_to_fit();
  }
  return buffers;
}

}  // namespace

Model readGltf(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string file = toUtf8(path);
  const std::string bytes = readFile(path, kMotionSizeLimit, options.files);
  if (bytes.empty()) fail({file}, "the file is empty");
  if (bytes.starts_with("version https://git-lfs"))
    fail({file}, "this is a Git LFS pointer; run git lfs pull");
  const gltf::GlbChunks chunks =
      gltf::isGlb(bytes) ? gltf::splitGlb(bytes, file) : gltf::GlbChunks{bytes, {}};

  kNodeLimit.check(listLength(chunks.json, "nodes"), {file});
  const auto source = std::make_shared<GltfSource>();
  source->json = parseJson(chunks.json, file, kGltfValueLimit);
  const JsonField root(source->json, file, JsonField::Wording::Sentence);
  checkDocument(root);
  source->buffers = readBuffers(root, chunks.binary, path, options.files);

  Model model{.file = file, .format = "glTF", .metresPerUnit = 1.0F};
  gltf::Reading reading{
      root, path.parent_path(), options.files, {root, source->buffers, bytes.size()}, options.warn};
  gltf::readNodes(reading, model);
  gltf::readMaterials(reading, model);
  gltf::readMeshes(reading, model);
  gltf::readExpressions(reading, model);
  gltf::readAnimations(reading, model);
  source->meshCount = model.meshes.size();
  source->skinCount = model.skins.size();
  source->materialCount = model.materials.size();
  source->hasDracoMeshes = reading.skippedDraco;
  model.gltf = source;
  return model;
}

}  // namespace gestura::impl::inline formats
