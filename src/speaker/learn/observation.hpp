#pragma once

#include <optional>
#include <span>

#include "behavior/prosody.hpp"
#include "body/face/face.hpp"
#include "body/rig/physique.hpp"
#include "gesture/asset/phrasebook.hpp"

namespace gestura::impl::inline speaker {

/// Which parts of a person a take shows.
struct Visible {
  bool arms = true;
  bool fingers = true;
  bool legs = true;  ///< Standing on them.
  bool face = false;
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
    using IsLinear = void;

    PerSide<RecordedArm> arms;
    RecordedTrunk trunk;
    float knees = 0;  ///< Radians by which the right one is bent more.
    float eyes = 0;   ///< Radians to the left of the head.
    float smile = 0;  ///< Less a frown. It and the next are weights of the face.
    float brows = 0;

    void showFace(const FacePose& face);
  };

  std::vector<Frame> frames;
  Visible visible;
  UsualStance stance;
  Prosody prosody;  ///< Empty without sound.

  float duration() const { return static_cast<float>(frames.size()) / Phrasebook::kFps; }

  /// Its frames from `first` up to `end`.
  Observation part(std::size_t first, std::size_t end) const;

  /// The runs of frames that are kept, unless they are too short to play.
  std::vector<Observation> keeping(const std::vector<bool>& isKept) const;

  /// `value(frame)` for each.
  auto series(auto value) const {
    std::vector<decltype(value(frames[0]))> values(frames.size());
    std::ranges::transform(frames, values.begin(), value);
    return values;
  }
};

/// Sets the flags of the frames between those times.
void setAround(float from, float to, bool value, std::vector<bool>& flags);

/// Gives each of its times `newTime(time)`.
void retime(Prosody& prosody, auto newTime) {
  for (Phrase& phrase : prosody) {
    phrase.start = newTime(phrase.start);
    phrase.end = newTime(phrase.end);
    for (Accent& accent : phrase.accents) accent.time = newTime(accent.time);
  }
}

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
