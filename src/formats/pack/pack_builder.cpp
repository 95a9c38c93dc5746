#include "formats/pack/pack_builder.hpp"

#include <fmt/core.h>

#include <map>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "gesture/asset/idle.hpp"
#include "gesture/asset/phases.hpp"

namespace gestura::impl::inline formats {

AssetPtr PackBuilder::addClip(const std::string& name, const std::shared_ptr<const Avatar>& performer,
                              const Clip& clip, const ClipMarks& marks, const Location& where,
                              bool isGesture) {
  kPackClipLimit.check(clip.duration, where, "the length of the clip");
  const WarningHandler warnings = isGesture ? warnings_ : WarningHandler();
  const FixedTimes sync =
      checkedMarks({.duration = clip.duration, .frameRate = clip.frameRate, .marks = marks}, where, warnings);
  NoiseRequest noise{.scale = marks.noiseScale, .frequency = marks.noiseFrequency};
  if (!marks.noiseJoints.empty()) noise.joints = noiseJointsNamed(marks.noiseJoints, where, warnings);

  // A single pose is held for long enough to be reached, shown and left.
  constexpr float kShortestClip = 0.1F;
  std::shared_ptr<const Clip> shared(performer, &clip);
  if (clip.duration < kShortestClip)
    shared = std::make_shared<const Clip>(Clip{clip.name, 1, clip.frameRate, clip.tracks});
  const auto source = [performer, shared](std::optional<float> fps) {
    HumanMotion motion =
        readMotion(*performer, *shared, fps.value_or(std::clamp(shared->frameRate, 24.0F, 60.0F)));
    recentre(motion);
    return motion;
  };
  return pack_.assets.emplace_back(std::make_shared<const Asset>(name, source, sync, noise));
}

void PackBuilder::addEntry(MapEntry entry, const Location& where) {
  pack_.lexemeHashes += lexemeHash(entry.lexeme);
  pack_.entries.push_back(std::move(entry));
  kMapEntryLimit.check(pack_.entries.size(), where);
}

void PackBuilder::warnOfMissingClip(const std::string& name, const Location& where) {
  if (missing_.insert(nameKey(name)).second) {
    warn(warnings_, where,
         fmt::format("the clip \"{}\" is missing; the gestures that name it are left out", name));
  }
}

void PackBuilder::addPosture(const std::string& name, const AssetPtr& loop, const Location& where) {
  if (!postureNames_.insert(nameKey(name)).second) return;
  kPackItemLimit.check(postureNames_.size(), where);
  pack_.postures.push_back({name, loop});
  postureLocations_.push_back(where);
}

Pack PackBuilder::finish() && {
  std::map<std::string, AssetPtr> firstUsers;
  for (const MapEntry& entry : pack_.entries) firstUsers.try_emplace(nameKey(entry.posture), entry.asset);
  for (std::size_t i = 0; i < pack_.postures.size(); ++i) {
    Posture& posture = pack_.postures[i];
    if (posture.loop) continue;
    const AssetPtr user = firstUsers[nameKey(posture.name)];
    warn(warnings_, postureLocations_[i],
         fmt::format("the idle loop \"{}\" is missing; the character breathes in {}", posture.name,
                     user ? "the first pose of " + user->name : "the neutral posture"));
    posture = user ? postureFromFirstFrame(posture.name, user) : writtenPosture(posture.name);
  }
  return std::move(pack_);
}

}  // namespace gestura::impl::inline formats
