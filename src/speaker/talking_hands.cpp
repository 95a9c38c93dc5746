#include "core/random.hpp"
#include "speaker/talk.hpp"

// The hands rise into a phrase, live at a home through several beats, and go to one of several rests.

namespace gestura::impl::inline speaker {
namespace {

constexpr float kHandTrail = 0.07F;  // Seconds behind the arm.

/// One beat at full size. The hand first draws back by `windUp`, which is not the stroke's opposite, so its
/// path curves.
struct Beat {
  Vec3 stroke;
  Vec3 windUp;
  Vec3 wrist;  ///< Twist, deviation and extension, in degrees.
  float open;
  float kept;  ///< The share that stays until the next phrase.
};

constexpr Beat kBeats[] = {
    {{0.02F, -0.11F, 0.04F}, {0, 0.1F, 0.01F}, {-6, 14, -8}, 0.35F, 0.15F},  // Down, as a baton.
    {{0.15F, -0.03F, 0.03F},
     {-0.04F, 0.06F, 0.02F},
     {-42, 4, 14},
     0.75F,
     0.4F},                                                                    // Outwards, opening the palm.
    {{0.02F, -0.03F, 0.13F}, {0, 0.07F, -0.03F}, {-24, 8, 8}, 0.55F, 0.3F},    // Forwards, as in giving.
    {{0.03F, 0.09F, 0.04F}, {0, -0.04F, 0.01F}, {-22, -8, -6}, 0.5F, 0.3F},    // Up, as in weighing.
    {{-0.08F, -0.05F, 0.04F}, {0.05F, 0.06F, 0}, {14, 8, -6}, -0.45F, 0.25F},  // Inwards, closing.
    {{0.025F, 0.005F, 0.01F}, {-0.005F, 0.015F, 0}, {-26, -4, 24}, 0.9F, 0.2F}};  // The wrist alone.

class HandPlanner final : public PartPlanner {
 public:
  HandPlanner(const Delivery& delivery, const Physique& physique)
      : delivery_(delivery), build_(physique), lead_(delivery.dominant) {
    const HandHabits& habits = delivery.hands;
    Speaker& own = delivery_.speaker;
    own.height += habits.height;
    own.width += habits.width;
    own.palm += habits.palm;
    own.openness += habits.openness;
    if (!delivery.view) return;
    // With room for a beat, and for the hand.
    constexpr float kArm = 0.55F;
    lowest_ = std::max(
        lowest_, std::asin(std::clamp((0.5F - delivery.view->below / kArm + 0.17F * speaker_.size) / 0.47F,
                                      -1.0F, 0.85F)));
    widest_ = delivery.view->width / 2 / kArm + build_.midline - 0.2F - 0.17F * speaker_.size;
  }

  void begin(const Phrase& phrase, float /*turnEnd*/) override {
    random_ = Random(scramble(delivery_.seed) + phrase.key);
    isHeard_ = phrase.isHeard;
    strongest_ = 0;
    vigour_ = 1;
    for (const Accent& accent : phrase.accents) strongest_ = std::max(strongest_, accent.strength);
    takeUp(phrase);
  }

  void mark(const Accent& accent) override {
    const bool isSure = isHeard_ && accent.strength >= std::max(strongest_, 0.4F) && speaker_.beats > 0;
    if (chance(speaker_.beats * (0.6F + 1.2F * accent.strength)) || isSure) beat(accent);
  }

  /// A hand that is held through a pause sinks and slackens.
  void end(const Phrase& phrase) override {
    for (Moves<TalkingHand>& hand : hands_) {
      if (hand.goal().raised == 0 || hand.goal().shift.y < -0.08F) continue;
      hand.add(phrase.end - 0.3F, 2.2F, [&](TalkingHand& to) {
        to.shift += Vec3(-0.02F, -0.05F, -0.01F) * speaker_.size;
        to.open -= 0.3F;
      });
    }
  }

  void fallSilent(float time) override { rest(time + 0.1F, 0); }

  void keepBefore(float time) override {
    for (Moves<TalkingHand>& moves : hands_) moves.keepBefore(time);
  }

  void copyTo(Talk& talk) const override {
    for (Moves<TalkingHand>& moves : talk.hands = hands_) moves.finish();
  }

 private:
  bool chance(float share) { return random_.between(0, 1) < share; }
  float within(float most) { return random_.between(-most, most); }

  /// `height` and `width` run from about -1 to 1. The forearm swings about an elbow that stays near the ribs.
  Vec3 homeAt(float height, float width) const {
    // Out to the side it is carried at least level.
    const float pitch = std::max(
        {lowest_, 0.5F * height - 0.02F, std::min(0.4F * width - 0.35F, 0.1F + 0.4F * speaker_.height)});
    const float yaw = std::max(0.55F * width - 0.36F, -0.8F);
    // It goes back as the hand goes out, and forward to let it across.
    const Vec3 elbow(0.03F + 0.08F * delivery_.hands.elbows + 0.035F * width + 0.5F * build_.girth, -0.5F,
                     0.04F * height - 0.09F * yaw - 0.05F + build_.girth);
    Vec3 home = elbow + 0.47F * Vec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                                     std::cos(yaw) * std::cos(pitch));
    home.x = std::max(std::min(home.x, widest_), build_.midline + 0.17F);
    return home;
  }

  /// The elbow leaves the ribs, and the hand goes out to the side. `far` runs from 0 to 1.
  Vec3 homeAside(float far) {
    const Vec3 way{0.4F + 0.4F * far, random_.between(-0.55F, -0.3F) + 0.35F * far * far, 0.65F - 0.1F * far};
    return glm::normalize(way) * (0.62F + 0.08F * far);
  }

  /// Also lets go of what the last phrase's beats have left.
  void goTo(Side side, float start, float duration, float raised, Vec3 home, float palm, float open,
            float extension) {
    if (!delivery_.isFree[side]) return;
    const auto place = [&](TalkingHand& to) {
      to.home = home;
      const float across = std::max(0.0F, -home.x / glm::length(home));
      const float elbows = delivery_.hands.elbows;
      to.swivel =
          swivelTowards(home, {0.02F + 0.2F * elbows + (0.55F + 0.6F * elbows) * across, -0.85F, -0.45F});
      to.palm = palm * kDegree;
    };
    // A hand that is down changes its home unseen.
    if (hands_[side].goal().raised == 0 && start > down_[side]) hands_[side].add(start - 0.1F, 0.1F, place);
    if (raised == 0 && hands_[side].goal().raised > 0) down_[side] = start + duration + 0.2F;
    const float index =
        side == lead_ && chance(0.15F) ? random_.between(0.3F, 1.4F) : random_.between(-0.9F, 0.1F);
    hands_[side].add(start, duration, [&](TalkingHand& to) {
      if (raised > 0) place(to);
      to = {.raised = raised,
            .home = to.home,
            .swivel = to.swivel,
            .palm = to.palm,
            .deviation = raised * 7 * kDegree,
            .extension = raised * extension * kDegree,
            .open = open,
            .index = index * raised};
    });
  }

  /// `gathered` is the chance that the hands stay in front, near each other.
  void rest(float time, float gathered) {
    const bool gathers = isUp_ && delivery_.isFree[kLeft] && delivery_.isFree[kRight] &&
                         chance(gathered * std::min(1.0F, 1.6F * speaker_.twoHands));
    const float height = random_.between(-0.85F, -0.05F);
    for (const Side side : kSides) {
      Vec3 home = homeAt(height + (side == lead_ ? 0.08F : 0), -0.9F);
      home.x = build_.midline + 0.17F;
      home.z += side == lead_ ? 0.01F : -0.07F;
      goTo(side, time + (side == lead_ ? 0.15F : 0), random_.between(1.3F, 1.7F) / speaker_.tempo,
           gathers ? 1 : 0, home, -5, gathers ? -0.5F : 0, -14);
      part_[side] = (gathers ? 0.35F : 0.55F) * (side == lead_ ? 1 : 0.85F);
    }
    isUp_ = false;
  }

  void takeUp(const Phrase& phrase) {
    const float start = phrase.start - random_.between(0.25F, 0.45F);
    // A unit lasts for several phrases, and ends with a sentence if it can.
    const float share = speaker_.gestures;
    const bool wasUp = isUp_;
    const bool isUp =
        wasUp ? phrase.start < upSince_ + 2.5F * share ||
                    !chance((1 - share) * (phrase.opensSentence ? 0.3F : 0.1F) * (phrase.start - upSince_))
              : chance(share * (0.45F + 0.9F * share));
    const bool isEmphatic = isHeard_ && strongest_ > 1.1F - share * 0.6F;
    const float aside = asideOf(delivery_, phrase);
    if (!isUp && !isEmphatic && aside == 0) return rest(start + 0.2F, 1 - delivery_.hands.hangs);
    isUp_ = true;
    if (!wasUp) upSince_ = phrase.start;
    const Side asideHand = aside > 0 ? kLeft : kRight;
    const bool recasts = !wasUp || (aside != 0 ? isPaired_ || lead_ != asideHand
                                               : phrase.opensSentence && chance(isPaired_ ? 0.7F : 0.35F));
    if (recasts) {
      const float usual = 0.68F + 0.5F * (std::abs(speaker_.handedness) - 0.35F);
      lead_ = chance(std::lerp(1.0F, usual, easeBetween(0, 0.4F, speaker_.twoHands)))
                  ? delivery_.dominant
                  : opposite(delivery_.dominant);
      if (aside != 0) lead_ = asideHand;
      if (!delivery_.isFree[lead_]) lead_ = opposite(lead_);
      isPaired_ = aside == 0 && chance(speaker_.twoHands * speaker_.twoHands);
      otherHangs_ =
          !isPaired_ && chance(std::lerp(1.1F, delivery_.hands.hangs, saturate(1.4F * speaker_.twoHands)));
    }
    // A hand that hangs is drawn in before long.
    const bool joins = !recasts && otherHangs_ && chance(0.4F * speaker_.twoHands);
    if (joins) otherHangs_ = false;
    // The hands may hold their places for another phrase, and beat less.
    if (!recasts && !joins && aside == 0 && chance(phrase.opensSentence ? 0.25F : 0.55F)) {
      if (!isHeard_) vigour_ = random_.between(0.35F, 0.8F);
      return;
    }
    const float height =
        speaker_.height + (chance(0.4F) ? random_.between(0.7F, 1.4F) - 0.5F * std::abs(speaker_.height)
                                        : random_.between(-0.6F, 0.3F));
    // A hand works in front of the body or out beside it, and seldom straight ahead of its elbow.
    const float width = speaker_.width + (chance(0.33F + 0.5F * speaker_.width)
                                              ? random_.between(1.1F, 1.8F) - std::abs(speaker_.width)
                                              : random_.between(-0.75F, -0.2F));
    const float palm = 55 * speaker_.palm + random_.between(-75, 5);
    const float open = 0.7F * speaker_.openness + within(0.6F) - 0.2F;
    for (const Side side : kSides) {
      const bool leads = side == lead_;
      // One that waits stays put while the other talks.
      if (!leads && !isPaired_ && !recasts && !joins) continue;
      part_[side] = leads ? 1 : isPaired_ ? random_.between(0.6F, 0.95F) : random_.between(0.5F, 0.68F);
      const float lower = leads       ? 0
                          : isPaired_ ? random_.between(0.15F, 0.7F)
                                      : random_.between(-0.2F, 0.6F) + height - speaker_.height;
      const float duration =
          (hands_[side].goal().raised > 0 ? random_.between(0.9F, 1.35F) : 1.15F) / speaker_.tempo;
      const float delay = leads ? 0 : random_.between(0.03F, 0.15F);
      const float ownWidth = leads || (isPaired_ && chance(0.5F)) ? width : std::min(width, -0.6F);
      const bool goesAside = leads && aside != 0;
      const bool waits = !leads && !isPaired_;
      const Vec3 home = goesAside ? homeAside(std::abs(aside))
                                  : homeAt(height - lower, ownWidth + within(0.15F) - (waits ? 0.3F : 0));
      // A long way takes longer, so that it does not outdo the strokes.
      const TalkingHand& before = hands_[side].goal();
      const float unhurried =
          std::max(goesAside ? 1.4F : 1, 2.8F * before.raised * glm::distance(before.home, home));
      const float ownPalm = (goesAside ? 0.5F * palm - 25
                             : waits   ? 0.3F * palm
                                       : palm + 25 * lower) +
                            within(14);
      // A palm that is up stays about level, however steep the forearm. One that is down does not droop.
      const float cocked =
          easeBetween(0, -45, ownPalm) * (26 * (height - lower) - 4) + easeBetween(0, 50, ownPalm) * 18;
      goTo(side, start + delay, duration * unhurried, !leads && otherHangs_ ? 0 : 1, home, ownPalm,
           open - (waits ? 0.4F : 0.5F * lower),
           leads || isPaired_ ? random_.between(5, 24) + cocked : random_.between(-14, 14));
    }
    // A phrase tends to repeat one beat.
    usual_ = anyBeat();
  }

  /// A palm that likes to be down chops, and one that likes to be up opens outwards.
  std::size_t anyBeat() {
    if (chance(0.6F * std::abs(speaker_.palm))) return speaker_.palm > 0 ? 0 : 1;
    return random_.below(std::size(kBeats));
  }

  void beat(const Accent& accent) {
    constexpr std::size_t kOfWrist = std::size(kBeats) - 1;
    std::size_t kind = !isUp_ ? kOfWrist : chance(0.5F) ? usual_ : anyBeat();
    if (isHeard_ && isUp_ && accent.strength > 0.65F) kind = std::min<std::size_t>(usual_, 1);
    const Beat& beat = kBeats[kind];
    // Most are small. Where the voice is heard, it says which are not.
    const float luck = isHeard_ ? std::min(1.0F, 0.2F + 1.1F * accent.strength) : random_.between(0, 1);
    const float size = std::min(
        vigour_ * speaker_.size * (0.45F + 0.75F * accent.strength) * (0.52F + 1.1F * luck * luck * luck),
        2.2F / speaker_.tempo);
    const float quick = random_.between(0.36F, 0.46F) * (0.85F + 0.25F * size) / speaker_.tempo;
    const Vec3 aside{within(0.03F), within(0.02F), within(0.03F)};
    for (const Side side : kSides) {
      if (!delivery_.isFree[side]) continue;
      const float part = size * part_[side] * random_.between(0.85F, 1.1F);
      // It is fastest just before the vowel, and arrives on it.
      const float start = std::max(accent.time - 0.62F * quick, hands_[side].earliest()) +
                          (side == lead_ ? 0 : random_.between(0, 0.04F));
      const auto move = [&](float time, float duration, float ofStroke, float ofWindUp) {
        hands_[side].add(time, duration, [&](TalkingHand& to) {
          const Vec3 shift = ((beat.stroke + aside) * ofStroke + beat.windUp * ofWindUp) * part;
          const float ofHand = (ofStroke - 0.35F * ofWindUp) * std::min(part * 1.2F, 1.1F);
          to.shift += shift;
          to.twist += beat.wrist.x * kDegree * ofHand;
          to.deviation += beat.wrist.y * kDegree * ofHand;
          to.extension += beat.wrist.z * kDegree * ofHand;
          to.open += 1.4F * beat.open * ofHand;
          to.elbow += 1.3F * shift.y + 0.5F * shift.z + 0.5F * shift.x;
          to.shrug += 0.2F * shift.y + 0.1F * shift.x;
        });
      };
      move(start - 0.75F * quick, 1.2F * quick, 0, 1);
      move(start, quick, 1, -1);
      // A second beat on a displaced hand brings it no farther.
      const float kept = (side != lead_ && !isPaired_) || glm::length(hands_[side].goal().shift) > 0.16F ||
                                 std::abs(hands_[side].goal().twist) > 0.7F
                             ? 0
                             : beat.kept;
      move(start + random_.between(0.6F, 1.0F) * quick, 2.1F * quick, kept - 1, 0);
    }
  }

  Delivery delivery_;
  const Speaker& speaker_ = delivery_.speaker;
  PerSide<Moves<TalkingHand>> hands_{
      {{{.home = {0, -0.6F, 0.45F}}, kHandTrail}, {{.home = {0, -0.6F, 0.45F}}, kHandTrail}}};
  Random random_{0};
  Build build_;
  float lowest_ = delivery_.isSeated ? 0.1F + 0.4F * std::max(speaker_.stoop, 0.0F)
                                     : -0.9F;  ///< Pitch of the forearm at home.
  float widest_ = 1;
  Side lead_;
  bool isHeard_ = false;
  float strongest_ = 0;  ///< Of the phrase's accents.
  float vigour_ = 1;     ///< Of its beats.
  bool isUp_ = false;
  bool isPaired_ = true;
  bool otherHangs_ = false;
  float upSince_ = 0;
  PerSide<float> down_{-9, -9};  ///< When each hand was last back at the posture.
  PerSide<float> part_{};        ///< Of a beat.
  std::size_t usual_ = 0;
};

}  // namespace

std::unique_ptr<PartPlanner> handPlanner(const Delivery& delivery, const Physique& physique) {
  return std::make_unique<HandPlanner>(delivery, physique);
}

GESTURA_HOT void addTalkingHand(const TalkingHand& hand, const Body& body, Side side, float reach,
                                ArmPose& arm) {
  // A talking hand is straighter than one at rest, and bends more at the knuckles.
  static const HandChanges& to = handChanges();
  static const ArmPose kAtHome =
      weightedSum(Term{1.0F, ArmPose{.bodyOverlap = -0.02F, .handOverlap = -0.01F, .fingers = relaxedHand()}},
                  Term{0.6F, to.open}, Term{0.15F, to.purse});
  const float raised = hand.raised;
  const Vec3 rest = arm.wrist;
  const Vec3 clavicle = arm.clavicle;
  // A hand that rests on something beats with its fingers alone.
  const float free = 1 - arm.contact * (1 - raised);
  arm = weightedSum(Term{1 - raised, arm}, Term{raised, kAtHome},
                    Term{softLimit(hand.open, 0.4F, 0.9F) * (0.4F + 0.6F * free), to.open},
                    Term{0.5F * std::abs(hand.index), hand.index > 0 ? to.point : to.flat});
  // An arm that hangs swings with a beat, and stays long.
  const float lifted = std::max(raised, easeBetween(0.95F * reach, 0.8F * reach, -rest.y));
  const float swing = hand.shift.z + 0.8F * hand.shift.y + 0.5F * hand.shift.x;
  const Vec3 shift = glm::mix(Vec3(2 * swing * swing, 0, 0.8F * swing), hand.shift, lifted);
  const Vec3 wrist = arm.wrist + (hand.home * raised + shift * free) * reach +
                     Vec3(0.25F * (1 - raised), 0, 0.55F) *
                         (raised * (1 - raised) * reach);  // The forearm swings up, round the body.
  arm.wrist = shortOfFullReach(wrist, std::lerp(glm::length(rest), 0.85F * reach, raised), reach);
  arm.swivel += hand.swivel * raised + hand.elbow * free * lifted;
  arm.clavicle = clavicle + Vec3(0, -0.05F * raised - 0.3F * hand.shift.z * free,
                                 (0.04F + 0.1F * (hand.home.y + 0.55F)) * raised + hand.shrug * free);
  const float twist = arm.twist + raised * body.bindTwist[side];
  turnWrist(Vec3(hand.palm * raised + hand.twist * free, softLimit(hand.deviation, 0.25F, 0.4F) * free,
                 softLimit(hand.extension, 0.45F, 0.75F) * free),
            arm);
  arm.forearmRoll += body.forearmTwistShare[side] * (arm.twist - twist);
}

void addBeatEcho(const TalkingHand& hand, float share, float reach, ArmPose& arm) {
  const float free = share * (1 - arm.contact);
  arm.wrist =
      shortOfFullReach(arm.wrist + hand.shift * (0.42F * free * reach), glm::length(arm.wrist), reach);
  arm.swivel += 0.3F * free * hand.elbow;
  turnWrist(Vec3(0, hand.deviation, softLimit(hand.extension, 0.3F, 0.5F)) * (0.25F * free), arm);
}

}  // namespace gestura::impl::inline speaker
