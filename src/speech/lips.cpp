#include "speech/lips.hpp"

#include <algorithm>

namespace gestura::impl::inline speech {
namespace {

struct Articulation {
  Seconds reach;    ///< How far the shape spreads into its neighbours.
  float dominance;  ///< Its share where they overlap. Sounds of the tongue leave the lips to the vowels.
  float contact;    ///< How surely it is reached, however short it is.
};

Articulation articulationOf(Viseme viseme) {
  using enum Viseme;
  if (viseme == PP || viseme == FF) return {0.06, 1, viseme == PP ? 1 : 0.85F};
  if (viseme == O || viseme == U) return {kLipReach, 1.3F, 0};
  if (viseme == DD || viseme == Kk || viseme == Nn) return {0.07, 0.45F, 0};
  return {viseme == Aa || viseme == E || viseme == I ? 0.095 : 0.07, 1, 0};
}

/// Returns the sum of its weights before `weight`.
float addHeardMouth(const Utterance& utterance, Seconds time, float weight, FacePose& face) {
  const double place = (time - utterance.mouthStart) / kFrameTime - 0.5;
  const double before = std::floor(place);
  float sum = 0;
  for (const double frame : {before, before + 1}) {
    if (frame < 0 || frame >= static_cast<double>(utterance.mouth.size())) continue;
    const auto share = static_cast<float>(1 - std::abs(place - frame)) / 255;
    for (int i = 0; i < kVisemeCount; ++i) {
      const float own = share * static_cast<float>(utterance.mouth[static_cast<std::size_t>(frame)][i]);
      face.visemes[i] += weight * own;
      sum += own;
    }
  }
  return sum;
}

}  // namespace

void addLips(const Utterance& utterance, Seconds time, float weight, FacePose& face) {
  constexpr Seconds kClosing = 0.075;
  if (!utterance.mouth.empty()) weight *= 1 - addHeardMouth(utterance, time, weight, face);
  FacePose blend;
  float sound = 0;
  float dominance = 1e-4F;
  float lipsApart = 1;
  float teethApart = 1;
  const auto over = [&](const VisemeSpan& span) { return span.end + kLipReach <= time; };
  for (auto span = std::ranges::partition_point(utterance.visemes, over);
       span != utterance.visemes.end() && span->start - kLipReach < time; ++span) {
    if (span->viseme == Viseme::Sil) continue;
    const Articulation how = articulationOf(span->viseme);
    const auto blurred = [&](Seconds reach) {
      return easeBetween(-reach, reach, time - span->start) - easeBetween(-reach, reach, time - span->end);
    };
    const float share = how.dominance * std::max(blurred(how.reach), 0.0F);
    blend[span->viseme] += share * span->size;
    dominance += share;
    sound += blurred(0.06);

    // Contact lasts for the middle third of the sound.
    const Seconds third = (span->end - span->start) / 3;
    const float contact = how.contact * easeBetween(-kClosing, 0, time - span->start - third) *
                          easeBetween(kClosing, 0, time - span->end + third);
    (span->viseme == Viseme::PP ? lipsApart : teethApart) *= 1 - contact;
  }
  const float free = weight * saturate(sound) / dominance * lipsApart * teethApart;
  for (int i = 0; i < kVisemeCount; ++i) face.visemes[i] += free * blend.visemes[i];
  face[Viseme::FF] += weight * lipsApart * (1 - teethApart);
  face[Viseme::PP] += weight * (1 - lipsApart);
}

}  // namespace gestura::impl::inline speech
