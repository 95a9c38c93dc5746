#pragma once

#include <optional>
#include <span>

#include "behavior/prosody.hpp"
#include "body/rig/physique.hpp"
#include "gesture/asset/phrasebook.hpp"

namespace gestura::impl::inline speaker {

/// Which parts of a person a take shows.
struct Visible {
  bool arms = true;
  bool fingers = true;
  bool legs = true;   ///< Standing on them.
  bool spine = true;  ///< Down to the hips.
};

/// How a person stands on average. Angles are radians, forwards and down, and lengths leg lengths.
struct UsualStance {
  float lean = 0;  ///< From the hips to the neck.
  float chestPitch = 0;
  float headPitch = 0;
  float feetApart = 0;
  float leftAhead = 0;
};

/// Somebody's unbroken talking, on the standard body, at Phrasebook::kFps, facing the addressee.
struct Observation {
  struct Frame {
    PerSide<RecordedArm> arms;
    RecordedTrunk trunk;
    float knees = 0;  ///< Radians by which the right one is bent more.
    float eyes = 0;   ///< Radians to the left of the head.
  };

  std::vector<Frame> frames;
  Visible visible;
  UsualStance stance;
  Prosody prosody;  ///< Empty without sound.

  float duration() const { return static_cast<float>(frames.size()) / Phrasebook::kFps; }

  /// Its frames from `first` up to `end`.
  Observation part(std::size_t first, std::size_t end) const;

  /// `value(frame)` for each.
  auto series(auto value) const {
    std::vector<decltype(value(frames[0]))> values(frames.size());
    std::ranges::transform(frames, values.begin(), value);
    return values;
  }
};

/// `poses` are on the `standard` body. What they show of the legs narrows `visible`.
Observation observe(const Physique& standard, std::span<const HumanPose> poses, Visible visible);

/// Leaves out silences, T-stances, a tracker's leaps, and what is too short between them.
std::vector<Observation> talkingParts(const Observation& whole);

/// At most `seconds` of them, spread evenly.
std::vector<Observation> thinned(std::vector<Observation> parts, float seconds);

float durationOf(std::span<const Observation> parts);

/// Where a posture has the wrists, in arm lengths. Unset for one that hangs.
struct Rest {
  std::string posture;
  PerSide<std::optional<Vec3>> wrists;
};

/// The one that the hands keep coming back to. The first is the usual one.
const Rest& likeliestRest(std::span<const Observation> parts, std::span<const Rest> rests);

/// Sets each arm's `raised`, by how far it is from hanging and from `rest`.
void markRaised(const Rest& rest, Observation& part);

}  // namespace gestura::impl::inline speaker
