#include "speaker/learn/dial_fitting.hpp"

#include "speaker/learn/traits.hpp"

// Each dial is turned towards its own trait, in ever smaller steps, each after a new rehearsal. So what one
// dial does to another's trait is made up for, and nothing here knows how the speaker moves.

namespace gestura::impl::inline speaker {
namespace {

struct Knob {
  float Speaker::* dial;
  float slope;  ///< About how much its trait grows as the dial does by 1.
  float doubt;  ///< Seconds of motion that count as much as its default does.
};

/// In the order of the traits.
constexpr std::array<Knob, kTraitCount> kKnobs{
    {{&Speaker::gestures, 0.7F, 0.5F}, {&Speaker::beats, 0.8F, 12},    {&Speaker::size, 0.6F, 1},
     {&Speaker::tempo, 0.5F, 2},       {&Speaker::twoHands, 0.6F, 1},  {&Speaker::handedness, 0.3F, 20},
     {&Speaker::height, 0.15F, 3},     {&Speaker::width, 0.18F, 3},    {&Speaker::palm, 0.6F, 4},
     {&Speaker::openness, 0.12F, 3},   {&Speaker::elbows, 0.2F, 8},    {&Speaker::gather, 0.3F, 20},
     {&Speaker::sway, 0.8F, 0.5F},     {&Speaker::oneLeg, 0.2F, 1},    {&Speaker::leg, 0.5F, 60},
     {&Speaker::stance, 0.09F, 0},     {&Speaker::footAhead, 0.1F, 0}, {&Speaker::stoop, 0.25F, 0},
     {&Speaker::chin, 0.21F, 0},       {&Speaker::head, 0.8F, 0.5F},   {&Speaker::eyeContact, 0.4F, 8},
     {&Speaker::smile, 1.4F, 1},       {&Speaker::brows, 0.02F, 5},    {&Speaker::meanings, 0.2F, 4}}};

const SpeakerDial& dialOf(const Knob& knob) {
  return *std::ranges::find(kSpeakerDials, knob.dial, &SpeakerDial::value);
}

bool movesEyes(const Observation& part) {
  return std::ranges::any_of(part.frames, [&](const auto& frame) {
    return std::abs(frame.eyes - part.frames[0].eyes) > 3 * kDegree;
  });
}

}  // namespace

FittedDials fitDials(std::span<const Observation> parts, Speaker start, const Rehearsal& rehearse) {
  constexpr int kRounds = 48;
  constexpr float kLeastSeen = 0.5F;  // Seconds.
  const bool withEyes = std::ranges::all_of(parts, movesEyes);
  const Traits wanted = traitsOf(parts, withEyes);
  // A hand that is only a little busier is no sign.
  const Measured& right = wanted[kHandednessTrait];
  const float hand = right.seconds > 2 && right.value < -0.1F ? -1 : 1;
  start.handedness *= hand;
  FittedDials fit{start};
  Speaker& speaker = fit.speaker;
  for (int round = 0; round < kRounds; ++round) {
    Observation rehearsed = rehearse(speaker, round);
    rehearsed.visible.arms = wanted[kGesturesTrait].seconds > 0;
    const Traits got = traitsOf({&rehearsed, 1}, withEyes);
    const float step = std::min(0.7F, 3 / static_cast<float>(round + 2));
    fit.chestPitch = std::lerp(fit.chestPitch, rehearsed.stance.chestPitch, step);
    for (std::size_t i = 0; i < kKnobs.size(); ++i) {
      const Knob& knob = kKnobs[i];
      if (std::min(wanted[i].seconds, got[i].seconds) < kLeastSeen) continue;
      const SpeakerDial& dial = dialOf(knob);
      float& value = speaker.*knob.dial;
      const float range = dial.most - dial.least;
      const float way = std::clamp((wanted[i].value - got[i].value) / knob.slope, -range / 2, range / 2);
      const float pull = knob.doubt / (knob.doubt + std::min(wanted[i].seconds, 120.0F));
      value =
          std::clamp(value + step * std::lerp(way, start.*knob.dial - value, pull), dial.least, dial.most);
    }
    speaker.handedness = hand * std::max(hand * speaker.handedness, 0.05F);
    // Nobody is quite still, and recorded motion is restyled by ratios to these.
    for (float* value : {&speaker.size, &speaker.head, &speaker.sway, &speaker.beats})
      *value = std::max(*value, 0.15F);
    speaker.gestures = std::max(speaker.gestures, 0.05F);
  }
  // That one tells more of what was said than of who said it. It was turned only to make the rehearsals
  // alike.
  speaker.meanings = start.meanings;
  for (std::size_t i = 0; i < kMeaningsTrait; ++i) {
    if (wanted[i].seconds < kLeastSeen) continue;
    float& value = speaker.*kKnobs[i].dial;
    value = std::round(100 * value) / 100;
    fit.fitted.push_back(dialOf(kKnobs[i]).name);
  }
  return fit;
}

}  // namespace gestura::impl::inline speaker
