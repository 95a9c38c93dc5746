#include "core/random.hpp"
#include "speaker/talk.hpp"

// Stance, breath, head and eyes through a speech.

namespace gestura::impl::inline speaker {
namespace {

class CarriagePlanner final : public PartPlanner {
 public:
  explicit CarriagePlanner(const Delivery& delivery)
      : delivery_(delivery), moves_({.weight = delivery.weight}, 0.05F), leg_(delivery.weight < 0 ? -1 : 1) {}

  void begin(const Phrase& phrase, float turnEnd) override {
    random_ = Random(delivery_.seed + phrase.key);
    shiftStance(phrase);
    breathe(phrase, phrase.start - lastEnd_);
    takeAttitude(phrase, turnEnd);
  }

  void fallSilent(float /*time*/) override {}
  void keepBefore(float time) override { moves_.keepBefore(time); }
  void copyTo(Talk& talk) const override { (talk.carriage = moves_).finish(); }

 private:
  bool chance(float share) { return random_.between(0, 1) < share; }
  float within(float most) { return random_.between(-most, most); }

  /// Within `most`, and not near `from`: a change that can be seen.
  float awayFrom(float from, float most) {
    const float goal = within(most);
    return std::abs(goal - from) > 0.45F * most
               ? goal
               : from - std::copysign(random_.between(0.55F, 1.1F) * most, from);
  }

  /// A new thought may take the other leg. Any phrase moves the trunk somewhat.
  void shiftStance(const Phrase& phrase) {
    const bool changesLeg =
        phrase.start > lastChange_ + 4 &&
        chance((phrase.opensSentence ? 0.5F : 0.08F) * speaker_.sway * (1 - 0.6F * leg_ * delivery_.leg));
    if (changesLeg) {
      lastChange_ = phrase.start;
      // It may get no farther than standing square.
      leg_ = std::copysign(std::abs(leg_) == 1 && chance(1.35F - speaker_.oneLeg) ? 0.25F : 1, -leg_);
    }
    const float duration = std::clamp(phrase.end - phrase.start + 1, 1.7F, 3.0F) / speaker_.tempo;
    load_ = awayFrom(load_, 0.42F);
    turn_ = awayFrom(turn_, (phrase.opensSentence ? 16.0F : 9.0F) * (delivery_.isInScene ? 0.8F : 1));
    const Vec3 before = stance_;
    // Now and then the whole trunk inclines, and the head with it.
    stance_ = {awayFrom(stance_.x, 1), turn_, chance(0.2F) ? within(2.2F) : awayFrom(stance_.z, 0.9F)};
    const Vec3 by = (stance_ - before) * speaker_.sway;
    moves_.add(phrase.start - 0.4F, changesLeg ? 2.4F / speaker_.tempo : duration, [&](Carriage& to) {
      to.weight = speaker_.oneLeg * (leg_ + load_ * std::min(speaker_.sway, 1.3F));
      to.lean += 3.6F * kDegree * by.x;
      to.sway.z += 0.026F * by.x;
      to.turn += kDegree * by.y;
      to.tilt += 3.6F * kDegree * by.z;
      to.head.z += 1.6F * kDegree * by.z;
    });
  }

  /// In quickly during a pause, and out slowly with the words.
  void breathe(const Phrase& phrase, float pause) {
    if (pause > 0.12F || phrase.opensSentence)
      moves_.add(phrase.start - 0.45F, 0.7F,
                 [&](Carriage& to) { to.breath = phrase.opensSentence ? 1.5F : 1; });
    const float length = phrase.end - phrase.start;
    moves_.add(phrase.start + 0.1F, std::min(1.4F * length + 0.3F, 3.0F),
               [&](Carriage& to) { to.breath = std::max(-1.0F, to.breath - 0.8F * length); });
  }

  void blink(float time) {
    time = std::max(time, moves_.earliest());
    if (time < lastBlink_ + 1.1F) return;
    lastBlink_ = time;
    moves_.add(time, 0.1F, [](Carriage& to) { to.blink = 1; });
    moves_.add(time + 0.09F, 0.22F, [](Carriage& to) { to.blink = 0; });
  }

  /// The head sets out before the voice. The eyes may leave to think, and are back well before the turn ends.
  void takeAttitude(const Phrase& phrase, float turnEnd) {
    const float start = phrase.start - random_.between(0.15F, 0.35F);
    const float left = turnEnd - phrase.start;
    const float away = 1 - speaker_.eyeContact;
    const float aside = asideOf(delivery_, phrase);
    const bool looksAway = !phrase.isQuestion && left > 3.5F - 2 * away && start > eyesBack_ + 0.6F &&
                           (aside != 0 || chance(away * (phrase.opensSentence ? 1.8F : 0.6F)));
    attitude_ = {awayFrom(attitude_.x, 4.5F), 0.5F * turn_ + awayFrom(attitude_.y - 0.5F * turn_, 6),
                 awayFrom(attitude_.z, chance(0.3F) ? 15 : 6)};
    // Through short phrases, as of a list, it changes only in part.
    const Vec3 by = (attitude_ * (speaker_.head * kDegree) - shownAttitude_) *
                    std::clamp((phrase.start - lastStart_) / 2.2F, 0.3F, 1.0F);
    lastStart_ = phrase.start;
    shownAttitude_ += by;
    moves_.add(start, random_.between(1.0F, 1.7F) / speaker_.tempo, [&](Carriage& to) { to.head += by; });
    if (!looksAway) return;
    Vec2 look = Vec2{chance(0.5F) ? random_.between(12, 36) : -random_.between(12, 36),
                     chance(0.3F * speaker_.eyeContact) ? 8 : random_.between(-12, 2)} *
                kDegree;
    if (aside != 0) look.x = 60 * kDegree * aside;
    if (delivery_.isInScene) look = {0.3F * look.x, look.y + (look.y > 4 * kDegree ? 4 : -8) * kDegree};
    const Vec3 head = Vec3(-look.y, look.x, 0) * 0.65F;
    eyesBack_ = std::min(start + random_.between(0.9F, 1.6F + 2 * away), turnEnd - 1);
    for (const auto& [time, sign] : {std::pair(start, 1.0F), {eyesBack_, -1.0F}}) {
      moves_.add(time, 0.18F, [&, sign = sign](Carriage& to) { to.eyes += look * sign; });
      moves_.add(time, 1 + 0.4F * std::abs(aside),
                 [&, sign = sign](Carriage& to) { to.head += head * sign; });
      if (chance(0.6F)) blink(time - 0.03F);
    }
  }

  /// A nod, a nod that first rises, or a swing. The trunk takes part in a strong one.
  void mark(const Accent& accent) override {
    const float kind = random_.between(0, 1);
    const float size =
        (1.1F + 4.3F * accent.strength) * random_.between(0.6F, 1.2F) * kDegree * speaker_.head;
    const float quick = random_.between(0.42F, 0.56F) / speaker_.tempo;
    const float start = std::max(accent.time - 0.55F * quick, moves_.earliest());
    const Vec3 way = kind < 0.62F ? Vec3{1, within(0.5F), within(0.3F)}
                                  : Vec3{0.35F, within(1) < 0 ? -1 : 1, within(0.5F)};
    const float windUp = kind < 0.25F ? 0.6F : 0;
    const Vec3 trunk = Vec3{0.3F * way.x, 0.45F * way.y + within(0.2F), within(0.12F)} *
                       (size * speaker_.sway / std::max(speaker_.head, 0.5F));
    const auto move = [&](float time, float duration, float share) {
      moves_.add(time, duration, [&](Carriage& to) {
        to.head += way * (size * share);
        to.lean += trunk.x * share;
        to.turn += trunk.y * share;
        to.tilt += trunk.z * share;
        to.sway += Vec3(0.2F * trunk.y, 0, 0.3F * trunk.x) * share;
      });
    };
    if (kind < 0.85F || accent.strength > 0.6F) {
      if (windUp > 0) move(start - 0.3F, 0.5F, -windUp);
      move(start, quick, 1 + windUp);
      move(start + 0.6F * quick, 2 * quick, -1);
    }
    if (!chance(0.55F * accent.strength * speaker_.brows)) return;
    const float raise = (0.25F + 0.35F * accent.strength) * std::min(speaker_.brows, 1.4F);
    moves_.add(accent.time - 0.25F, 0.35F, [&](Carriage& to) { to.brows += raise; });
    moves_.add(accent.time + 0.2F, 0.8F, [&](Carriage& to) { to.brows -= raise; });
  }

  void end(const Phrase& phrase) override {
    lastEnd_ = phrase.end;
    if (chance(phrase.endsSentence ? 0.6F : 0.2F)) blink(phrase.end - 0.05F);
    if (!phrase.isQuestion) return;
    for (const auto& [time, sign] : {std::pair(phrase.end - 0.6F, 1.0F), {phrase.end + 0.5F, -1.0F}}) {
      moves_.add(time, 0.9F, [&, sign = sign](Carriage& to) {
        to.head.x -= 3 * kDegree * sign * speaker_.head;
        to.lean += 1.5F * kDegree * sign * speaker_.sway;
        to.shrug += 3 * kDegree * sign * speaker_.size;
      });
    }
  }

  Delivery delivery_;
  const Speaker& speaker_ = delivery_.speaker;
  Moves<Carriage> moves_;
  Random random_{0};
  float leg_;
  float load_ = 0;  ///< More or less than is usual, on that leg.
  float turn_ = 0;  ///< Degrees, as `attitude_` is.
  Vec3 stance_{0};
  Vec3 attitude_{0};
  Vec3 shownAttitude_{0};
  float lastChange_ = -2;
  float lastStart_ = -9;
  float lastEnd_ = -9;
  float lastBlink_ = -9;
  float eyesBack_ = -9;
};

}  // namespace

Speaker inManner(Speaker speaker, const Manner& manner) {
  const auto& [effort, shape] = manner;
  const float vigour = 1 + 0.25F * effort.weight + 0.2F * effort.time - 0.25F * effort.flow;
  speaker.size *= vigour * (1 + 0.3F * shape.reach);
  speaker.head *= vigour;
  speaker.sway *= 1 + 0.2F * effort.weight - 0.3F * effort.flow - 0.15F * effort.space;
  speaker.tempo *= 1 + 0.3F * effort.time + 0.1F * effort.weight;
  speaker.gestures += 0.25F * effort.time + 0.2F * shape.vertical;
  speaker.beats += 0.25F * effort.time;
  speaker.height += 0.8F * shape.vertical + 0.7F * shape.sagittal + 0.2F * effort.weight;
  speaker.width += 0.8F * shape.horizontal + 0.3F * shape.reach;
  speaker.palm += 0.6F * effort.weight;
  speaker.openness -= 0.5F * effort.flow;
  speaker.eyeContact += 0.35F * effort.space + 0.2F * shape.vertical;
  for (const SpeakerDial& dial : kSpeakerDials)
    speaker.*dial.value = std::clamp(speaker.*dial.value, dial.least, dial.most);
  return speaker;
}

std::unique_ptr<PartPlanner> carriagePlanner(const Delivery& delivery) {
  return std::make_unique<CarriagePlanner>(delivery);
}

}  // namespace gestura::impl::inline speaker
