#include "formats/model/read_model.hpp"

#include <fmt/format.h>

#include "body/model/motion_limits.hpp"
#include "core/diagnostics.hpp"
#include "formats/file.hpp"
#include "formats/model/readers.hpp"
#include "formats/model/smartbody.hpp"

namespace gestura::impl::inline formats {
namespace {
namespace fs = std::filesystem;

constexpr std::array<std::string_view, 10> kExtensions{".gltf", ".glb", ".vrm", ".vrma", ".bvh",
                                                       ".sk",   ".skm", ".fbx", ".dae",  ".npz"};

fs::path skeletonBeside(const fs::path& motion) {
  std::error_code problem;
  if (!fs::is_regular_file(motion, problem)) fail({toUtf8(motion)}, "cannot be read: no such file");
  std::vector<fs::path> found;
  const fs::path folder = motion.has_parent_path() ? motion.parent_path() : ".";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, problem)) {
    const bool isAppleDouble = toUtf8(entry.path().filename()).starts_with("._");
    if (extensionOf(entry.path()) == ".sk" && !isAppleDouble) found.push_back(entry.path());
  }
  if (found.size() == 1) return found[0];
  fail({toUtf8(motion)},
       fmt::format("a .skm motion needs its skeleton, and its folder holds {}; pass --skeleton FILE.sk",
                   found.empty() ? "no .sk file" : "several .sk files"));
}

Model readSkmWithSkeleton(const fs::path& path, const ReadOptions& options) {
  if (options.skeleton.empty() && !options.files.isOnDisk())
    fail({toUtf8(path)}, "a .skm motion needs its skeleton, and none is named");
  SmartBodySkeleton skeleton =
      readSk(options.skeleton.empty() ? skeletonBeside(path) : options.skeleton, options.files);
  skeleton.model.clips.push_back(readSkm(path, skeleton, options.warn, options.files));
  skeleton.model.file = toUtf8(path);
  return std::move(skeleton.model);
}

Model readByExtension(const fs::path& path, const ReadOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".bvh") return readBvh(path, options);
  if (extension == ".npz") return readSmpl(path, options);
  if (extension == ".sk") return readSk(path, options.files).model;
  if (extension == ".skm") return readSkmWithSkeleton(path, options);
  if (extension != ".fbx" && extension != ".dae") return readGltf(path, options);
#ifdef GESTURA_ASSIMP
  return readWithAssimp(path, options.files);
#else
  fail({toUtf8(path)},
       "this build cannot read FBX or COLLADA; export the file as GLB, or build with -DGESTURA_ASSIMP=ON");
#endif
}

}  // namespace

bool isModelFile(const fs::path& path) { return std::ranges::count(kExtensions, extensionOf(path)) > 0; }

std::string withoutTake(const std::string& clip) {
  std::size_t end = clip.find('#');
  while (end != std::string::npos && !isModelFile(toPath(clip.substr(0, end)))) end = clip.find('#', end + 1);
  return clip.substr(0, end);
}

Model readModel(const fs::path& path, const ReadOptions& options) {
  if (!isModelFile(path)) {
    fail({toUtf8(path)}, fmt::format("not a character or motion file; the extension must be one of {}",
                                     fmt::join(kExtensions, " ")));
  }
  Model model = readByExtension(path, options);
  checkModel(model);
  return model;
}

}  // namespace gestura::impl::inline formats
