#include "gesture/asset/phrasebook.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// `before` and `after` are frames about 0.13 s from it.
Phrasebook::Signature signatureOf(const Phrasebook& book, int before, int frame, int after) {
  Phrasebook::Signature signature{};
  float* next = signature.data();
  const auto add = [&](Vec3 part) { next = std::copy_n(&part.x, 3, next); };
  for (const Track<RecordedArm>& arm : book.arms) {
    add(arm.frames[frame].wrist);
    add(0.7F * (arm.frames[after].wrist - arm.frames[before].wrist));
    *next++ = 0.1F * arm.frames[frame].twist;
  }
  const RecordedTrunk& trunk = book.trunk.frames[frame];
  add({0.5F * trunk.head.x, 0.5F * trunk.head.y, 0.9F * trunk.chest.y});
  add(Vec3(3 * trunk.hips.x, 3 * trunk.hips.y, 0.1F * trunk.weight) * trunk.hasLegs);
  return signature;
}

}  // namespace

RecordedTrunk mirrored(const RecordedTrunk& trunk) {
  constexpr Vec3 kTurn{1, -1, -1};
  return {trunk.head * kTurn, trunk.chest * kTurn, trunk.pelvis * kTurn, trunk.hips * Vec2(-1, 1),
          -trunk.weight,      trunk.hasLegs,       trunk.hasArms};
}

void Phrasebook::index() {
  for (int frame = 0; frame < std::ssize(trunk.frames); frame += kStep) {
    const Vec2 ends = glm::round(stretchAt(static_cast<float>(frame) / kFps) * kFps);
    const auto beside = [&](int by) {
      return std::clamp(frame + by, static_cast<int>(ends.x), static_cast<int>(ends.y));
    };
    signatures.push_back(signatureOf(*this, beside(-4), frame, beside(4)));
    for (const Side side : kSides) {
      // A triangle that is 1.6 s wide.
      constexpr int kHalf = 8;
      RecordedArm& home = homes[side].frames.emplace_back();
      for (int k = 1 - kHalf; k < kHalf; ++k)
        addTo(home, Term{static_cast<float>(kHalf - std::abs(k)) / (kHalf * kHalf),
                         arms[side].frames[beside(3 * k)]});
    }
  }
}

Vec2 Phrasebook::stretchAt(float time) const {
  const auto next = std::upper_bound(stretches.begin() + 1, stretches.end(), std::lround(time * kFps));
  return Vec2(next[-1], (next == stretches.end() ? std::ssize(trunk.frames) : *next) - 1) / kFps;
}

}  // namespace gestura::impl::inline gesture
