#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "body/rig/mask.hpp"
#include "core/sparse.hpp"
#include "gesture/asset/pack.hpp"
#include "gesture/plan/plan_settings.hpp"
#include "gesture/style/variation.hpp"
#include "laban/style.hpp"
#include "schedule/lock.hpp"
#include "schedule/tracks/part_weights.hpp"
#include "speaker/standing.hpp"
#include "speech/senses/rules.hpp"
#include "speech/voice.hpp"

namespace gestura::impl::inline schedule {

struct BaseClip;

/// Where a target is at one time, in the rig's world.
struct TargetKey {
  std::string name;
  Vec3 position{0};
  Seconds time = 0;
};

/// What each emotion does to a character, by its lower-case name. Copies share them.
class Moods {
 public:
  struct Mood {
    Style style;
    FacePose face;
    Leanings leanings;
  };

  Moods() = default;
  Moods(std::map<std::string, Mood> moods)
      : moods_(std::make_shared<const std::map<std::string, Mood>>(std::move(moods))) {}

  /// Null if there is none. SmartBody's names count too.
  const Mood* find(const std::string& emotion) const {
    const std::string name = emotion == "emphatic" ? "angry" : emotion == "meek" ? "sad" : emotion;
    return moods_ && moods_->contains(name) ? &moods_->at(name) : nullptr;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    if (!moods_) return names;
    for (const auto& entry : *moods_) names.push_back(entry.first);
    return names;
  }

 private:
  std::shared_ptr<const std::map<std::string, Mood>> moods_;
};

enum class GesturePolicy : std::uint8_t { Random, First };

inline constexpr std::string_view kNoSpeaker = "none";

/// How a performance is made into a clip for a game.
struct ClipSettings {
  bool fitsAudio = false;  ///< It lasts as long as its speech, with these two round it.
  Seconds leadIn = 0.3;
  Seconds tail = 0.5;
  bool isAdditive = false;
  bool isUpperBody = false;
};

struct CharacterSettings {
  /// These two scale joints, which not every rig or host can take. Frames read no others, so they come first.
  bool squash = false;
  bool limbVolume = false;
  GesturePolicy policy = GesturePolicy::Random;
  std::string emotion;
  std::string defaultMap{kDefaultMap};
  /// By lower-case mood, such as "emphatic". A mood that is not listed has the map "gestureMap<Mood>".
  std::map<std::string, std::string> moodMaps;
  PlanSettings plan;
  Sparse<Style> style;
  Moods moods;
  float restraint = 0;
  std::shared_ptr<const Lock> lock;
  std::uint64_t seed = 0;
  std::vector<TargetKey> targets;  ///< In order of time.
  Mask mask;
  std::shared_ptr<const Voice> voice;  ///< Null: word times are estimated.
  std::optional<bool> delaySpeech;     ///< For a first gesture. Unset: when baking, and not when live.
  std::optional<Hands> busyHand;
  std::optional<Side> dominantHand;  ///< Unset: as the packs have it.
  PartWeights weights;
  std::shared_ptr<const BaseClip> over;
  std::string speaker{kNoSpeaker};
  std::vector<std::pair<float Speaker::*, float>> speakerDials;  ///< In place of the speaker's own.
  std::optional<Attention> attention;  ///< Once it is set, the hands may touch the face while a block runs.
  std::optional<View> view;            ///< That strokes keep within.
  std::string lookAt;                  ///< The addressee's target. Empty: straight ahead.
  std::string_view language;           ///< One of kLanguages. Empty: it is recognised from each text.
  ClipSettings clip;

  bool isBusy(Side side) const {
    return busyHand && busyHand != (side == kLeft ? Hands::Right : Hands::Left);
  }

  /// With none for a busy hand, and for what the mask names and others hang from.
  PartWeights weightsInForce() const {
    const auto unless = [](bool isHosts, float weight) { return isHosts ? 0 : weight; };
    PartWeights shown = weights;
    shown.head = unless(mask.head, weights.head);
    shown.leftArm = unless(isBusy(kLeft), weights.leftArm);
    shown.rightArm = unless(isBusy(kRight), weights.rightArm);
    shown.lowerBody = unless(mask.lowerBody, weights.lowerBody);
    shown.hostedLowerBody = unless(mask.lowerBody, weights.hostedLowerBody);
    return shown;
  }
};

}  // namespace gestura::impl::inline schedule
