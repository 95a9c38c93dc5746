#include "schedule/tracks/overlays.hpp"

#include "schedule/tracks/demeanor.hpp"
#include "speech/lips.hpp"

namespace gestura::impl::inline schedule {
namespace {

void forEachTrack(auto& overlays, auto visit) {
  visit(overlays.heads);
  visit(overlays.glances);
  visit(overlays.gazes);
  visit(overlays.aims);
  visit(overlays.faces);
  visit(overlays.speeches);
}

}  // namespace

void Overlays::expire(Seconds time) {
  forEachTrack(*this, [&](auto& track) { track.expire(time); });
}

Seconds Overlays::end() const {
  Seconds last = 0;
  forEachTrack(*this, [&](const auto& track) { last = std::max(last, track.end()); });
  return last;
}

Vec3 Overlays::headAt(Seconds time) const {
  Vec3 turn(0);
  heads.forEach(time, [&](const auto& head) { turn += head.part.at(time) * head.envelope.at(time); });
  return turn;
}

float Overlays::speakingAt(Seconds time) const {
  float silent = 1;
  speeches.forEach(time, [&](const auto& speech) { silent *= 1 - speech.envelope.at(time); });
  return 1 - silent;
}

FacePose Overlays::faceAt(Seconds time) const {
  FacePose face;
  faces.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    face = entry.envelope.isShift() ? blend(face, entry.part, weight)
                                    : weightedSum(Term{1.0F, face}, Term{weight, entry.part});
  });
  speeches.forEach(time, [&](const auto& speech) {
    // The mouth is quicker to start and stop than the head's sway, which the envelope is shaped for.
    const Envelope& envelope = speech.envelope;
    const float weight =
        easeBetween(envelope.start, envelope.start + kLipReach / 2, time) *
        (time > envelope.cut ? easeBetween(envelope.cut + kLipReach, envelope.cut, time) : 1);
    addLips(*speech.part.utterance, time - speech.part.origin, weight, face);
  });
  return face;
}

Vec2 Overlays::lookAt(Seconds time) const {
  Vec2 look(0);
  faces.forEach(time, [&](const auto& entry) { look += gazeOf(entry.part) * entry.envelope.at(time); });
  return look;
}

float Overlays::blinkAt(Seconds time) const {
  float blink = 0;
  gazes.forEach(time,
                [&](const auto& gaze) { blink = std::max(blink, blinkShape(time - gaze.envelope.start)); });
  return blink;
}

}  // namespace gestura::impl::inline schedule
