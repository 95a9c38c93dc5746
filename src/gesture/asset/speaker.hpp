#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace gestura::impl::inline gesture {

struct Phrasebook;

/// A way of standing and talking. The defaults are a calm adult's.
struct Speaker {
  std::string name = "default";
  std::string description;
  std::string posture;  ///< Where the hands rest. Empty: the packs' first.

  float gestures = 0.8F;
  float beats = 0.8F;
  float size = 1;
  float tempo = 1;
  float twoHands = 0.72F;
  float height = 0;
  float width = 0;
  float palm = 0;
  float openness = 0;
  float sway = 1;
  float oneLeg = 1;
  float stance = 0;
  float footAhead = 0;
  float stoop = 0;
  float chin = 0;
  float head = 1;
  float eyeContact = 0.6F;
  float brows = 1;
  float smile = 0.12F;
  float selfTouch = 0.6F;
  float handedness = 0.35F;
  float elbows = 0;
  float gather = 0;
  float leg = 0;
  float meanings = 1;
  float quirks = 1;

  std::shared_ptr<const Phrasebook> phrases;  ///< Its recorded motion, or null.
};

struct SpeakerDial {
  std::string_view name;
  float Speaker::* value;
  float least;
  float most;
};

/// docs/speakers.md says what each does.
inline constexpr SpeakerDial kSpeakerDials[] = {{"gestures", &Speaker::gestures, 0, 1},
                                                {"beats", &Speaker::beats, 0, 1},
                                                {"size", &Speaker::size, 0, 2},
                                                {"tempo", &Speaker::tempo, 0.5F, 1.5F},
                                                {"twoHands", &Speaker::twoHands, 0, 1},
                                                {"height", &Speaker::height, -1, 1},
                                                {"width", &Speaker::width, -1, 1},
                                                {"palm", &Speaker::palm, -1, 1},
                                                {"openness", &Speaker::openness, -1, 1},
                                                {"sway", &Speaker::sway, 0, 2},
                                                {"oneLeg", &Speaker::oneLeg, 0, 1.5F},
                                                {"stance", &Speaker::stance, -1, 1},
                                                {"footAhead", &Speaker::footAhead, -1, 1},
                                                {"stoop", &Speaker::stoop, -1, 1},
                                                {"chin", &Speaker::chin, -1, 1},
                                                {"head", &Speaker::head, 0, 2},
                                                {"eyeContact", &Speaker::eyeContact, 0, 1},
                                                {"brows", &Speaker::brows, 0, 2},
                                                {"smile", &Speaker::smile, -1, 1},
                                                {"selfTouch", &Speaker::selfTouch, 0, 1},
                                                {"handedness", &Speaker::handedness, -1, 1},
                                                {"elbows", &Speaker::elbows, -1, 1},
                                                {"gather", &Speaker::gather, -1, 1},
                                                {"leg", &Speaker::leg, -1, 1},
                                                {"meanings", &Speaker::meanings, 0, 2},
                                                {"quirks", &Speaker::quirks, 0, 1}};

}  // namespace gestura::impl::inline gesture
