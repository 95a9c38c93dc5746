#include "gestura/library.hpp"

#include <fmt/core.h>

#include <map>

#include "api/access.hpp"
#include "api/library_files.hpp"
#include "api/soundtrack.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/gltf/write/clip_library.hpp"
#include "formats/user_text.hpp"

namespace gestura {
namespace impl {
namespace {

/// One that Windows, macOS and Linux all take, and that no engine hides.
std::string portableFileName(std::string name) {
  for (char& c : name) {
    if (static_cast<unsigned char>(c) < ' ' ||
        std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos)
      c = '_';
  }
  if (name.front() == '.') name.front() = '_';
  std::string stem = lowered(name.substr(0, name.find('.')));
  if (stem.size() == 4 && isDigit(stem.back())) stem.back() = '#';
  const std::array devices{"con", "prn", "aux", "nul", "com#", "lpt#"};
  return std::ranges::count(devices, stem) > 0 ? "_" + name : name;
}

}  // namespace

void checkLibraryName(const std::filesystem::path& library) {
  if (extensionOf(library) != ".glb") fail({toUtf8(library)}, "a library is a GLB; end its name in .glb");
}

std::string soundOfClip(const std::filesystem::path& library, const std::string& name) {
  constexpr Limit kClipNameLimit{200, "bytes in the name of a clip in a library", "shorten it"};
  if (name.empty()) throw Error("a clip in a library needs a name");
  if (firstFaultIn(name) != std::string_view::npos) throw Error("the name of a clip must be UTF-8");
  kClipNameLimit.check(name.size(), {});
  return fmt::format("{}/{}.wav", toUtf8(library.stem()), portableFileName(name));
}

std::string clipBytes(const Footage& footage, SaveOptions options) {
  options.animationOnly = true;
  return encodeFootage(footage, "clip.glb", options);
}

std::string clipSoundBytes(const Footage& footage) {
  if (footage.soundtrack.empty()) return "";
  std::vector<Sound> sounds = footage.soundtrack;
  const Seconds start = std::ranges::min(sounds, {}, &Sound::start).start;
  for (Sound& sound : sounds) sound.start -= start;
  return bytesFrom([&](const Sink& sink) { writeSoundtrack(sink, sounds, 0); });
}

}  // namespace impl

void saveLibrary(const std::filesystem::path& file, const std::vector<NamedAnimation>& clips,
                 const LibraryOptions& options) {
  using impl::Access;
  impl::checkLibraryName(file);
  if (clips.empty()) impl::fail({impl::toUtf8(file)}, "a library needs at least one clip");
  std::vector<impl::Sources> parts;
  std::map<std::string, std::string> names;  // By their sounds, as a disk that ignores case sees them.
  for (const auto& [name, animation] : clips) {
    const auto [other, isNew] = names.emplace(impl::lowered(impl::soundOfClip(file, name)), name);
    if (!isNew)
      throw Error(fmt::format(R"(the clips "{}" and "{}" need names that differ)", other->second, name));
    if (Access::cast(animation))
      throw Error(fmt::format("the clip \"{}\" is of a cast, and a library has one character", name));
    parts.push_back(Access::sources(animation));
  }
  const impl::Sources sources = impl::combined(std::move(parts));
  const auto soundOf = [&](const NamedAnimation& clip) {
    return clip.animation.hasSound() ? impl::soundOfClip(file, clip.name) : "";
  };
  impl::checkOverwrite(file, sources);
  impl::ClipLibrary library(*Access::footage(clips.front().animation)->model, options.animationOnly,
                            options.ownClips);
  for (const NamedAnimation& clip : clips) {
    const std::string sound = soundOf(clip);
    if (!sound.empty()) impl::checkOverwrite(file.parent_path() / impl::toPath(sound), sources);
    library.add(
        {impl::clipBytes(*Access::footage(clip.animation), {.compact = options.compact, .name = clip.name}),
         clip.name},
        clip.name, sound);
  }
  for (const NamedAnimation& clip : clips) {
    if (const std::string sound = soundOf(clip); !sound.empty())
      impl::writeFile(file.parent_path() / impl::toPath(sound),
                      impl::clipSoundBytes(*Access::footage(clip.animation)));
  }
  impl::streamFile(file, [&](const impl::Sink& sink) { library.write(sink); });
}

}  // namespace gestura
