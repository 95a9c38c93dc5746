#include "formats/pack/pack_builder.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "gesture/idle.hpp"
#include "gesture/phases.hpp"

namespace gestura::impl {

AssetPtr PackBuilder::addClip(const std::string& name, const std::shared_ptr<const Avatar>& performer,
                              Clip clip, const Location& where, bool isGesture) {
  const WarningHandler warnings = isGesture ? warnings_ : WarningHandler();
  const FixedTimes marks = checkedMarks(clip, where, warnings);
  NoiseRequest noise{.scale = clip.marks.noiseScale, .frequency = clip.marks.noiseFrequency};
  if (!clip.marks.noiseJoints.empty())
    noise.joints = noiseJointsNamed(clip.marks.noiseJoints, where, warnings);

  // A single pose is held for long enough to be reached, shown and left.
  constexpr float kShortestClip = 0.1F;
  if (clip.duration < kShortestClip) clip.duration = 1;
  const auto source = [performer,
                       shared = std::make_shared<const Clip>(std::move(clip))](std::optional<float> fps) {
    HumanMotion motion =
        readMotion(*performer, *shared, fps.value_or(std::clamp(shared->frameRate, 24.0F, 60.0F)));
    recentre(motion);
    return motion;
  };
  return pack_.assets.emplace_back(std::make_shared<const Asset>(name, source, marks, noise));
}

void PackBuilder::warnOfMissingClip(const std::string& name, const Location& where) {
  if (missing_.insert(lowered(name)).second) {
    warn(warnings_, where,
         fmt::format("the clip \"{}\" is missing; the gestures that name it are left out", name));
  }
}

void PackBuilder::addPosture(const std::string& name, const AssetPtr& loop, const Location& where) {
  if (std::ranges::any_of(pack_.postures,
                          [&](const Posture& known) { return sameIgnoringCase(known.name, name); }))
    return;
  pack_.postures.push_back({name, loop});
  postureLocations_.push_back(where);
}

Pack PackBuilder::finish() && {
  for (std::size_t i = 0; i < pack_.postures.size(); ++i) {
    Posture& posture = pack_.postures[i];
    if (posture.loop) continue;
    const auto user = std::ranges::find_if(
        pack_.entries, [&](const MapEntry& entry) { return sameIgnoringCase(entry.posture, posture.name); });
    const bool used = user != pack_.entries.end();
    warn(warnings_, postureLocations_[i],
         fmt::format("the idle loop \"{}\" is missing; the character breathes in {}", posture.name,
                     used ? "the first pose of " + user->asset->name : "the neutral posture"));
    posture = used ? postureFromFirstFrame(posture.name, user->asset) : writtenPosture(posture.name);
  }
  return std::move(pack_);
}

}  // namespace gestura::impl
