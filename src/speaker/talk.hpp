#pragma once

#include "body/rig/physique.hpp"
#include "core/counted.hpp"
#include "gesture/style/variation.hpp"
#include "laban/style.hpp"
#include "speaker/habits.hpp"
#include "speaker/moves.hpp"
#include "speaker/prosody.hpp"
#include "speaker/recital.hpp"

namespace gestura::impl::inline speaker {

/// One talking hand, as a left one. Lengths are arm lengths from the shoulder, and angles radians.
struct TalkingHand {
  using IsLinear = void;

  float raised = 0;  ///< From 0, where the posture has it, to 1, at `home`.
  Vec3 home{0};
  Vec3 shift{0};     ///< A beat's, from wherever that is.
  float swivel = 0;  ///< At home.

  float palm = 0;  ///< The twist at home.
  float twist = 0;
  float deviation = 0;
  float extension = 0;
  float open = 0;   ///< From the relaxed hand: 1 is open, and -1 curled.
  float index = 0;  ///< How far the index finger leads the rest. Below 0, all lie together.
  float elbow = 0;  ///< Added to the swivel.
  float shrug = 0;
};

/// Who speaks, and how.
struct Delivery {
  Speaker speaker;  ///< After Effort and Shape.
  std::uint64_t seed = 0;
  float weight = 0;  ///< Of the Carriage, as the speech begins.
  float leg = 0;     ///< As in Habits.
  HandHabits hands;
  Side dominant = kRight;
  PerSide<bool> isFree{};  ///< Which hands may gesture.
  bool isSeated = false;
  std::optional<View> view;
  bool isInScene = false;              ///< A look to the side would seem to go to somebody else.
  std::vector<PlacedRecital> recited;  ///< Of the speeches before, the latest last, on this one's clock.
};

/// What a speaker's body does for one speech. Times are seconds from the start of its audio.
struct Talk {
  Moves<Carriage> carriage;
  PerSide<Moves<TalkingHand>> hands;
  Counted<Recital> recital;  ///< Null unless the speaker has recorded motion. It covers the other two.
};

Speaker inManner(Speaker speaker, const Manner& manner);

/// From -1 to 1, to the left: how far out a hand lays that phrase's topic, with a look after it. Mostly 0.
float asideOf(const Delivery& delivery, const Phrase& phrase);

/// Plans one part of the body, phrase by phrase.
class PartPlanner {
 public:
  virtual ~PartPlanner() = default;

  /// The phrase's end and `turnEnd` may be guesses, and it need not have its accents yet.
  virtual void begin(const Phrase& phrase, float turnEnd) = 0;
  virtual void mark(const Accent& accent) = 0;
  virtual void end(const Phrase& phrase) = 0;

  /// No phrase has followed the one that ended at `time`.
  virtual void fallSilent(float time) = 0;

  /// No move that is added from now on starts earlier.
  virtual void keepBefore(float time) = 0;

  virtual void copyTo(Talk& talk) const = 0;
};

std::unique_ptr<PartPlanner> carriagePlanner(const Delivery& delivery);
std::unique_ptr<PartPlanner> handPlanner(const Delivery& delivery, const Physique& physique);
std::unique_ptr<PartPlanner> recitalPlanner(const Delivery& delivery, const Physique& physique);

/// Those of the three that this speaker needs.
std::vector<std::unique_ptr<PartPlanner>> partPlanners(const Delivery& delivery, const Physique& physique);

/// A whole speech, which has at least one phrase.
Talk planTalk(const Prosody& prosody, const Delivery& delivery, const Physique& physique);

/// Takes `arm` from the posture's to what `hand` says.
void addTalkingHand(const TalkingHand& hand, const Body& body, Side side, float reach, ArmPose& arm);

/// The part of a beat that shows on top of any other gesture.
void addBeatEcho(const TalkingHand& hand, float share, float reach, ArmPose& arm);

}  // namespace gestura::impl::inline speaker
