#include <fmt/core.h>

#include "formats/file.hpp"
#include "formats/model/assimp/assimp_scene.hpp"
#include "formats/model/assimp/child_process.hpp"
#include "formats/model/assimp/gltf_image.hpp"
#include "formats/model/limits.hpp"
#include "formats/model/readers.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {
namespace fs = std::filesystem;

/// Many times what a sound file takes. docs/limits.md gives them.
ChildLimits limitsFor(std::uint64_t fileBytes) {
  return {.processorTime = std::chrono::seconds(5 + fileBytes / 500'000),
          .memory = 1'000'000'000 + 200 * fileBytes};
}

ImportedScene importInChild(std::string_view bytes, const std::string& file, const std::string& format) {
  const ChildLimits limits = limitsFor(bytes.size());
  const ChildResult result =
      runInChildProcess([&] { return sceneBytes(importWithAssimp(bytes, file, format)); }, limits);
  std::string cause = "its reader crashed";
  if (result.end == ChildEnd::Threw) {
    if (result.bytes.starts_with(file)) throw Error(result.bytes);
    cause = result.bytes;
  } else if (result.end == ChildEnd::Returned) {
    if (std::optional<ImportedScene> scene = sceneOfBytes(result.bytes)) return std::move(*scene);
    cause = "its parts do not fit together, or it holds NaN or an infinite number";
  } else if (result.end == ChildEnd::OutOfTime) {
    cause = fmt::format("reading it took more than {} s", limits.processorTime.count());
  } else if (result.end == ChildEnd::OutOfMemory) {
    cause = "reading it took too much memory";
  }
  fail({file}, fmt::format("damaged {}: {}; export it again", format, cause));
}

/// Exporters store the path on the artist's machine, so the file is sought by name near the model too.
std::string textureBytes(ImportedScene::Texture texture, const fs::path& folder, const FileSource& files) {
  if (texture.embedded) return std::move(*texture.embedded);
  std::ranges::replace(texture.path, '\\', '/');
  const fs::path stored = toPath(texture.path).relative_path();
  const fs::path name = stored.filename();
  for (const fs::path& relative : {stored, name, "textures" / name, "Textures" / name}) {
    if (files.has(folder / relative)) return readFile(folder / relative, kMotionSizeLimit, files);
  }
  return {};
}

Model withImages(ImportedScene scene, const fs::path& folder, const FileSource& files) {
  Model& model = scene.model;
  std::vector<int> imageOfTexture;
  for (ImportedScene::Texture& texture : scene.textures) {
    std::optional<Image> image = gltfImage(textureBytes(std::move(texture), folder, files));
    imageOfTexture.push_back(image ? static_cast<int>(model.images.size()) : -1);
    if (image) model.images.push_back(std::move(*image));
  }
  for (Material& material : model.materials) {
    if (material.image >= 0) material.image = imageOfTexture[material.image];
    if (material.image >= 0) {
      material.color = Vec4(1);
    } else {
      material.alphaCutoff.reset();
    }
  }
  return std::move(model);
}

}  // namespace

Model readWithAssimp(const fs::path& path, const FileSource& files) {
  const std::string file = toUtf8(path);
  const std::string format = extensionOf(path) == ".fbx" ? "FBX" : "COLLADA";
  const std::string bytes = readFile(path, kMotionSizeLimit, files);
  if (bytes.empty()) fail({file}, "the file is empty");
  Model model = withImages(importInChild(bytes, file, format), path.parent_path(), files);
  model.file = file;
  model.format = format;
  return model;
}

}  // namespace gestura::impl::inline formats
