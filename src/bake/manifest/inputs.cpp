#include "bake/manifest/inputs.hpp"

#include <set>

#include "bake/manifest/digest.hpp"
#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/encodings.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/script/bml.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl {
namespace {
namespace fs = std::filesystem;

const Limit& sizeLimitOf(OptionId column) {
  return column == "text_file" ? kTextSizeLimit
         : column == "audio"   ? kAudioSizeLimit
         : column == "rules"   ? kRulesSizeLimit
         : column == "mapping" ? kMappingSizeLimit
                               : kReportSizeLimit;
}

/// Follows what the readers follow. To take a file too many costs only a needless bake.
class InputScanner {
 public:
  Input finish() && { return {std::move(files_), digest_.value()}; }

  /// Unset if the file is missing, or was taken before. The first must be there.
  std::optional<std::string> take(const fs::path& file, const Limit& size = kMotionSizeLimit) {
    if (!taken_.insert(file).second) return std::nullopt;
    files_.push_back(file);
    digest_.add(toUtf8(file.filename()));
    std::error_code unreadable;
    if (files_.size() > 1 && !fs::is_regular_file(file, unreadable)) return std::nullopt;
    if (isPipe(file)) fail({toUtf8(file)}, "is a pipe, and a bake reads its inputs twice; save it as a file");
    std::string bytes = readFile(file, size);
    digest_.add(bytes);
    return bytes;
  }

  void takeModel(const fs::path& file) {
    const std::optional<std::string> bytes = take(file);
    if (!bytes) return;
    take(fs::path(file).replace_extension(".mapping.json"), kMappingSizeLimit);
    const std::string extension = extensionOf(file);
    if (extension == ".skm") {
      if (!searched_.insert(file.parent_path()).second) return;
      for (const fs::path& skeleton : filesBeside(file, ".sk")) take(skeleton);
    } else if (extension == ".fbx" || extension == ".dae") {
      takeTextures(file.parent_path(), *bytes);
    } else if (extension.starts_with(".gl") || extension.starts_with(".vrm")) {
      takeUris(file, *bytes);
    }
  }

  void takePack(const fs::path& path) {
    std::error_code unreadable;
    const fs::path file = fs::is_directory(path, unreadable) ? packFileIn(path) : path;
    if (file.empty() || isModelFile(file)) readPack(path, {});  // It says why this is no pack.
    const std::string bytes = *take(file, kPackSizeLimit);
    if (extensionOf(file) == ".csv") {
      for (const fs::path& skeleton : filesBeside(file, ".sk")) takeModel(skeleton);
      for (const fs::path& clip : filesBeside(file, ".skm")) take(clip);
    } else {
      takeNamedInPack(file.parent_path(), parseJson(bytes, toUtf8(file), kJsonValueLimit), "", true);
    }
    digest_.add(folderName(file));  // The plan calls a pack by it.
  }

  void takeScript(const fs::path& file) {
    parseBml(*take(file, kScriptSizeLimit), toUtf8(file), {},
             [&](const std::string& recording, std::string_view, const auto&) {
               take(file.parent_path() / toPath(recording), kAudioSizeLimit);
               return Utterance();
             });
  }

 private:
  void takeUris(const fs::path& file, std::string_view bytes) {
    const std::string name = toUtf8(file);
    const Json document =
        parseJson(gltf::isGlb(bytes) ? gltf::splitGlb(bytes, name).json : bytes, name, kGltfValueLimit);
    for (const char* list : {"buffers", "images"}) {
      if (!document.contains(list)) continue;
      for (const Json& item : document[list]) {
        if (!item.contains("uri") || !item["uri"].is_string()) continue;
        const auto& uri = item["uri"].get_ref<const std::string&>();
        if (uri.empty() || uri.find(':') < uri.find('/')) continue;
        const fs::path relative = pathInPack({}, percentDecoded(uri));
        if (!relative.has_root_directory()) take(file.parent_path() / relative);
      }
    }
  }

  /// Both formats hold the names of their images as plain text.
  void takeTextures(const fs::path& folder, std::string_view bytes) {
    constexpr std::size_t kLongestName = 250;
    const std::string lower = lowered(bytes);
    const auto isInName = [](unsigned char c) { return c >= ' ' && c != '"' && c != '>'; };
    for (const std::string_view ending : {".png", ".jpg", ".jpeg"}) {
      for (std::size_t dot = lower.find(ending); dot != std::string::npos;
           dot = lower.find(ending, dot + 1)) {
        std::size_t start = dot;
        while (start > 0 && dot - start < kLongestName && isInName(bytes[start - 1])) --start;
        const std::string written(trimmed(bytes.substr(start, dot + ending.size() - start)));
        for (const std::string& reference : {written, percentDecoded(written)}) {
          const fs::path stored = pathInPack({}, reference).relative_path();
          const fs::path name = stored.filename();
          for (const fs::path& relative : {stored, name, "textures" / name, "Textures" / name})
            take(folder / relative);
        }
      }
    }
  }

  /// `key` is that of `value`, or of the list that it is in.
  void takeNamedInPack(const fs::path& folder, const Json& value, const std::string& key, bool inRoot) {
    if (value.is_structured()) {
      for (const auto& item : value.items())
        takeNamedInPack(folder, item.value(), value.is_array() ? key : item.key(), inRoot);
      return;
    }
    const fs::path file = pathInPack(folder, value.is_string() ? value.get<std::string>() : "");
    if (file.empty()) return;
    if (key == "clip" || key == "skeleton") takeModel(file);
    if (key == "mapping") take(file, kMappingSizeLimit);
    if (!inRoot || (key != "gestures" && key != "postures")) return;
    if (const std::optional<std::string> bytes = take(file, kPackSizeLimit))
      takeNamedInPack(folder, parseJson(*bytes, toUtf8(file), kJsonValueLimit), "", false);
  }

  std::vector<fs::path> files_;
  std::set<fs::path> taken_;
  std::set<fs::path> searched_;  ///< For a skeleton.
  Digest digest_;
};

}  // namespace

Input scanInput(OptionId column, const fs::path& path) {
  InputScanner scanner;
  if (column->kind == OptionSpec::Model || column->kind == OptionSpec::Clip) {
    scanner.takeModel(path);
  } else if (column->kind == OptionSpec::Packs) {
    scanner.takePack(path);
  } else if (column->kind == OptionSpec::Script) {
    scanner.takeScript(path);
  } else {
    scanner.take(path, sizeLimitOf(column));
  }
  return std::move(scanner).finish();
}

}  // namespace gestura::impl
