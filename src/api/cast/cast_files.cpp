#include "api/cast/cast_files.hpp"

#include <fmt/core.h>

#include "api/cast/cast_pictures.hpp"
#include "api/cast/spoken_lines.hpp"
#include "api/output_formats.hpp"
#include "api/soundtrack.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/decimal.hpp"
#include "formats/model/join_glbs.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl {
namespace {

constexpr std::string_view kNameMark = "{name}";

/// With the progress of one of `count` equal parts.
SaveOptions forPart(const SaveOptions& whole, std::size_t part, std::size_t count) {
  SaveOptions options = whole;
  if (!whole.onProgress) return options;
  options.onProgress = [&whole, part, count](double done) {
    whole.onProgress((static_cast<double>(part) + done) / static_cast<double>(count));
  };
  return options;
}

void writeCastCsv(const Sink& sink, const CastFootage& cast) {
  std::vector<std::vector<std::pair<int, std::string>>> cells;  // Each member's joints, with their names.
  for (const CastFootage::Member& member : cast.members) {
    const Footage& footage = *member.footage;
    cells.emplace_back();
    for (const int joint :
         jointNodes(*footage.model, footage.avatar ? footage.avatar->rig.bones() : BoneMap()))
      cells.back().emplace_back(joint, csvCell(member.name + "/" + footage.model->skeleton.label(joint)));
  }
  sink("time,joint,x,y,z\n");
  for (std::size_t frame = 0; frame < cast.frameCount; ++frame) {
    std::string text;
    const std::string time = fmt::format("{:.6f},", cast.timeOf(frame));
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Skeleton& skeleton = cast.members[index].footage->model->skeleton;
      Pose pose(skeleton.nodes.size());
      placedPose(cast.members[index], frame, pose);
      const std::vector<Vec3> positions = worldPositions(skeleton, pose);
      for (const auto& [joint, name] : cells[index]) {
        appendDecimals(text.append(time).append(name), ',', positions[joint]);
        text += '\n';
      }
    }
    sink(text);
  }
}

/// Without what some system forbids in a file's name, or would take for a folder.
std::string asFileName(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return std::string_view("\\:*?\"<>|").find(c) != std::string_view::npos; }, '_');
  if (name.ends_with('.')) name.back() = '_';
  return name;
}

}  // namespace

std::string castGlbBytes(const CastFootage& cast, const SaveOptions& options) {
  std::vector<GlbPart> parts;
  parts.reserve(cast.members.size());
  for (const CastFootage::Member& member : cast.members) {
    const Animation& own = cast.given[parts.size()].animation;
    parts.push_back({member.name,
                     own.encode(".glb", forPart(options, parts.size(), cast.members.size())),
                     {member.place.position, member.place.rotation},
                     member.colors});
  }
  return joinedGlbBytes(parts, options.name.empty() ? cast.name : options.name);
}

std::vector<Sound> castSoundtrack(const CastFootage& cast) {
  std::vector<Sound> sounds;
  for (const CastFootage::Member& member : cast.members)
    std::ranges::copy(member.footage->soundtrack, std::back_inserter(sounds));
  return sounds;
}

void writeCast(const Sink& sink, const CastFootage& cast, const std::filesystem::path& file,
               const SaveOptions& options) {
  const OutputFormat& format = outputFormatOf(file);
  if (format.content == OutputFormat::Subtitles) return sink(subtitleFile(subtitlesOf(cast), file));
  if (format.extension == ".glb") return sink(castGlbBytes(cast, options));
  if (format.extension == ".csv") return writeCastCsv(sink, cast);
  if (format.extension == ".png") return sink(castStoryboardPng(cast, options));
  if (format.extension == ".html") return writeCastPlayer(sink, cast, options);
  if (format.extension == ".wav") {
    const std::vector<Sound> sounds = castSoundtrack(cast);
    if (sounds.empty()) fail({toUtf8(file)}, "there is no sound to write, since nothing is spoken aloud");
    return writeSoundtrack(sink, sounds, cast.duration());
  }
  fail({toUtf8(file)},
       fmt::format("a {0} file holds one character; write one for each with {1} in its name, as "
                   "in {1}{0}, or the whole cast as .glb",
                   format.extension, kNameMark));
}

bool namesEachCharacter(const std::filesystem::path& pattern) {
  return toUtf8(pattern).find(kNameMark) != std::string::npos;
}

std::vector<std::filesystem::path> memberFiles(const CastFootage& cast,
                                               const std::filesystem::path& pattern) {
  std::vector<std::filesystem::path> files;
  std::map<std::string, std::string> owners;
  for (const CastFootage::Member& member : cast.members) {
    const std::string name = asFileName(member.name);
    std::string file = toUtf8(pattern);
    for (std::size_t at = 0; (at = file.find(kNameMark, at)) != std::string::npos; at += name.size())
      file.replace(at, kNameMark.size(), name);
    if (const auto [owner, isNew] = owners.emplace(nameKey(name), member.name); !isNew)
      fail({file}, fmt::format("this would be the file of both {} and {}", owner->second, member.name));
    files.push_back(toPath(file));
  }
  return files;
}

void saveEachMember(const CastFootage& cast, const std::filesystem::path& pattern, const SaveOptions& options,
                    const Sources& sources) {
  const std::vector<std::filesystem::path> files = memberFiles(cast, pattern);
  for (const std::filesystem::path& file : files) checkOverwrite(file, sources);
  const OutputFormat::Content content = outputFormatOf(pattern).content;
  const auto isMute = [&](const CastMember& member) {
    if (content == OutputFormat::Sound) return !member.animation.hasSound();
    return content == OutputFormat::Subtitles &&
           std::ranges::all_of(member.animation.lines(),
                               [](const SpokenLine& line) { return line.text.empty(); });
  };
  const bool allAreMute = std::ranges::all_of(cast.given, isMute);  // Then the first one says so.
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (allAreMute || !isMute(cast.given[index]))
      cast.given[index].animation.save(files[index], forPart(options, index, files.size()));
  }
}

}  // namespace gestura::impl
