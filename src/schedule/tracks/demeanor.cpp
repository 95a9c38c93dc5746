#include "schedule/tracks/demeanor.hpp"

#include "core/noise.hpp"
#include "core/random.hpp"

namespace gestura::impl::inline schedule {
namespace {

enum Stream : std::uint8_t { kBlinks = 1, kNods, kSideways, kSway, kSaccades = 8, kMusing = 16 };

FacePose faceOf(Attention attention) {
  FacePose face;
  if (attention == Attention::Listening) {
    face.shapes[kBrowInnerUp] = 0.18F;
    face.shapes[kMouthSmileLeft] = face.shapes[kMouthSmileRight] = 0.15F;
  } else if (attention == Attention::Following) {
    face.shapes[kBrowInnerUp] = 0.1F;
  } else if (attention == Attention::Thinking) {
    face.shapes[kBrowDownLeft] = 0.35F;
    face.shapes[kBrowDownRight] = 0.2F;
    face.shapes[kMouthPressLeft] = face.shapes[kMouthPressRight] = 0.3F;
    face.shapes[kEyeSquintLeft] = face.shapes[kEyeSquintRight] = 0.15F;
  }
  return face;
}

}  // namespace

float blinkShape(Seconds since) { return easeBetween(0, 0.08, since) * easeBetween(0.28, 0.1, since); }

void Demeanor::attend(Attention attention, Seconds now) {
  if (attention == attention_) return;
  attention_ = attention;
  constexpr Seconds kChange = 0.7;
  states_.add(0, {now, now + kChange}, {attention, now});
}

void Demeanor::expire(Seconds time) {
  states_.expire(time);
  moods_.expire(time);
}

float Demeanor::draw(std::uint64_t stream, double cell) const {
  return Random(scramble(seed_ + (stream << 48)) +
                static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)))
      .between(0, 1);
}

Vec2 Demeanor::wander(std::uint64_t stream, Seconds time, Seconds period, Seconds travel) const {
  const double cell = std::floor(time / period);
  const auto place = [&](double at) { return Vec2(draw(stream, at), draw(stream + 1, at)) * 2.0F - 1.0F; };
  const Seconds leave = cell * period + draw(stream + 2, cell) * (period - travel);
  const float along = easeBetween(leave, leave + travel, time);
  return along == 0 || along == 1 ? place(cell + along) : glm::mix(place(cell), place(cell + 1), along);
}

Demeanor::Look Demeanor::lookOf(Attention attention, Seconds since, Seconds time, float nodding) const {
  const float side = draw(kSideways, since * 1000) < 0.5F ? 1 : -1;
  if (attention == Attention::Listening) {
    // One or two small nods in each period.
    constexpr Seconds kPeriod = 3.6;
    const double cell = std::floor((time - since) / kPeriod);
    const Seconds first = since + cell * kPeriod + 1 + 1.5 * draw(kNods, cell);
    const auto dip = [&](Seconds at) {
      return easeBetween(at - 0.26, at, time) * easeBetween(at + 0.34, at, time);
    };
    const float nod = dip(first) + (draw(kNods, cell + 1e6) < 0.5F ? 0.6F * dip(first + 0.5) : 0);
    return {Vec3(1.5F + 5 * nod * nodding, 0, 4.5F * side) * kDegree};
  }
  if (attention == Attention::Following) return {Vec3(1, 0, 3 * side) * kDegree};
  if (attention == Attention::Idle) return {};
  const Vec2 away(side * 13, 8);
  const Vec2 head = (0.7F * away + 3.0F * wander(kMusing, time, 2.6, 0.9)) * kDegree;
  return {{-head.y, head.x, 0.3F * head.x},
          (1.5F * away + 7.0F * wander(kMusing, time, 2.6, 0.12)) * kDegree};
}

Demeanor::Look Demeanor::lookAt(Seconds time, float nodding) const {
  Look look;
  states_.forEach(time, [&](const auto& state) {
    look = blend(look, lookOf(state.part.first, state.part.second, time, nodding), state.envelope.at(time));
  });
  return weightedSum(Term{liveliness_, look});
}

Attending Demeanor::attendingAt(Seconds time) const {
  Attending shares;
  states_.forEach(time, [&](const auto& state) {
    const float weight = state.envelope.at(time);
    const auto is = [&](Attention attention) { return state.part.first == attention ? 1.0F : 0.0F; };
    shares = {std::lerp(shares.listening, is(Attention::Listening) + is(Attention::Following), weight),
              std::lerp(shares.thinking, is(Attention::Thinking), weight),
              std::lerp(shares.following, is(Attention::Following), weight)};
  });
  return shares;
}

void Demeanor::feel(const FacePose& mood, Seconds now) {
  moods_.add(0, now > 0 ? Envelope{now, now + 0.6} : Envelope{}, Counted(mood));
}

Vec2 Demeanor::saccadeAt(Seconds time) const {
  return wander(kSaccades, time, 1.3, 0.06) * Vec2(1.1F, 0.6F) * (kDegree * liveliness_);
}

Vec3 Demeanor::swayAt(Seconds time) const {
  return perlin3(scramble(seed_) + kSway, 0.8 * time) * Vec3(5, 7, 4) * (kDegree * liveliness_);
}

void Demeanor::addFace(Seconds time, FacePose& face) const {
  FacePose own;
  bool any = false;
  states_.forEach(time, [&](const auto& state) {
    own = blend(own, faceOf(state.part.first), state.envelope.at(time));
    any = true;
  });
  FacePose mood;
  moods_.forEach(time, [&](const auto& entry) {
    mood = blend(mood, *entry.part, entry.envelope.at(time));
    any = true;
  });
  if (any) face = weightedSum(Term{1.0F, face}, Term{liveliness_, own}, Term{liveliness_, mood});
}

float Demeanor::blinkAt(Seconds time) const {
  constexpr Seconds kPeriod = 3.6;  // About 17 a minute.
  const double cell = std::floor(time / kPeriod);
  return blinkShape(time - cell * kPeriod - 0.5 - 2.7 * draw(kBlinks, cell));
}

}  // namespace gestura::impl::inline schedule
