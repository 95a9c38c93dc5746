#include "speaker/standing.hpp"

#include "core/noise.hpp"
#include "core/random.hpp"
#include "speaker/moves.hpp"

namespace gestura::impl::inline speaker {
namespace {

enum Stream : std::uint8_t {
  kWeight = 32,
  kBalance,
  kLooks,
  kSettling,
  kBreath,
  kNods,
  kAttitude,
  kFacing,
  kArms
};

/// One event in each `period`, at a random moment of it, with four numbers from -1 to 1.
struct Events {
  std::array<Vec4, 3> draws;   ///< Of the last three.
  std::array<float, 2> since;  ///< Seconds since the last two began. The last may be yet to.

  Events(std::uint64_t seed, std::uint64_t stream, Seconds time, float period) {
    const std::uint64_t key = scramble(seed + (stream << 48));
    // Each stream is out of step with the others, and with other characters.
    const double position = time * (1.0 / period) + static_cast<double>(static_cast<int>(key >> 54)) / 1024;
    const double cell = std::floor(position);
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 3
#endif
    for (int i = 0; i < 3; ++i) {
      const std::uint64_t bits =
          scramble(key + static_cast<std::uint64_t>(static_cast<std::int64_t>(cell) + i));
      const auto parts = std::bit_cast<std::array<std::int16_t, 4>>(bits);
      for (int k = 0; k < 4; ++k) draws[i][k] = static_cast<float>(parts[k]) * 0x1p-15F;
      const float delay = static_cast<float>(static_cast<int>(bits & 0xFF)) * (0.7F / 256);
      if (i > 0)
        since[i - 1] = (static_cast<float>(position - cell) + static_cast<float>(2 - i) - delay) * period;
    }
  }

  /// Moves to `goalOf` each event's numbers in `duration`, which is at most 1.3 periods.
  template <typename GoalOf>
  auto moving(float duration, GoalOf goalOf, float delay = 0) const {
    const auto first = goalOf(draws[0]);
    const auto second = goalOf(draws[1]);
    return first + (second - first) * progressOf((since[0] - delay) * (1 / duration)) +
           (goalOf(draws[2]) - second) * progressOf((since[1] - delay) * (1 / duration));
  }
};

Vec4 same(Vec4 draw) { return draw; }

/// Degrees to the left and up. `contact` is the share of looks that go to the addressee.
Vec2 lookOf(Vec4 draw, float contact) {
  if (draw.w < 2 * contact - 1) return Vec2(0);
  // Most are glances, and a few go right round to the side.
  const float square = draw.x * draw.x;
  return {std::copysign(9 + square * (30 + 48 * square * square), draw.x),
          12 * draw.y - 50 * std::max(0.0F, draw.z - 0.45F)};
}

/// A listener nods once, or a few times, each smaller than the last.
float noddingOf(const Events& events) {
  float angle = 0;
  for (int i = 0; i < 2; ++i) {
    const Vec4 draw = events.draws[i + 1];
    const float cycles = draw.x < -0.2F ? 1 : draw.x < 0.5F ? 2 : 3;
    const float phase = events.since[i] / (0.62F + 0.1F * draw.y - 0.04F * cycles);
    if (phase < 0 || phase > cycles || draw.w > 0.7F) continue;
    const float dip = sineAndCosine(kPi * (phase - std::floor(phase))).sine;
    angle += (6 + 2.5F * draw.z) * dip * dip * (1 - 0.6F * phase / cycles);
  }
  return angle * kDegree;
}

void addListening(const Speaker& speaker, std::uint64_t seed, Seconds time, Attending attending,
                  Carriage& carriage) {
  const float share = attending.listening;
  const float unprompted = std::max(0.0F, share - attending.following);
  const float nod = noddingOf({seed, kNods, time, 2.0F}) * speaker.head * unprompted;
  const Events attitudes(seed, kAttitude, time, 1.4F);
  const Vec4 attitude = attitudes.moving(1.6F, same) *
                        glm::mix(Vec4(0.4F, 1, 1, 0) * share, Vec4(share), unprompted / share) * kDegree;
  const Vec4 trunk = attitudes.moving(1.65F, same, 0.15F) * (share * speaker.sway * kDegree);
  carriage.head += Vec3(6.5F * attitude.x, 7 * attitude.y, 7 * attitude.z) * speaker.head + kX * nod;
  carriage.lean += 0.16F * nod + 1.2F * trunk.w;
  carriage.turn += 2.2F * trunk.y;
  carriage.tilt += 0.7F * trunk.z;
  carriage.shrug += 1.2F * trunk.x;
}

}  // namespace

float standingWeightAt(const Speaker& speaker, const Habits& habits, std::uint64_t seed, Seconds time) {
  return speaker.oneLeg * Events(seed, kWeight, time, 12).moving(3.2F, [&](Vec4 draw) {
    const bool isSquare = draw.z > speaker.oneLeg - 0.55F;
    return std::copysign((isSquare ? 0.25F : 0.75F) + 0.25F * draw.y, draw.x + 0.6F * habits.leg);
  });
}

float breathAt(std::uint64_t seed, Seconds time) {
  const double cycles = time / 4 + 0.8F * perlin(seed + kBreath, time / 9);
  const auto phase = static_cast<float>(cycles - std::floor(cycles));
  return 2 * (ease(phase / 0.42F) - progressOf((phase - 0.38F) / 0.62F)) - 0.7F;
}

GESTURA_HOT Carriage standingAt(const Speaker& speaker, std::uint64_t seed, Seconds time, Attending attending,
                                float roaming) {
  // The body keeps its balance by small corrections, and the head settles likewise.
  const Vec4 balance = Events(seed, kBalance, time, 1.35F).moving(1.75F, same) *
                       (speaker.sway * (1 + 0.6F * attending.listening));
  const Vec4 settling = Events(seed, kSettling, time, 1.15F).moving(1.45F, same) * (speaker.head * kDegree);
  Carriage carriage{.head = Vec3(2.6F, 3.2F, 2.5F) * Vec3(settling),
                    .weight = 0.12F * balance.x,
                    .lean = 0.8F * kDegree * balance.y,
                    .turn = 2.1F * kDegree * balance.z,
                    .tilt = 0.45F * kDegree * (balance.w - balance.x),
                    .sway = Vec3(0.008F * balance.x, 0, 0.015F * balance.y)};
  // Now and then it takes a new bearing, and keeps it.
  const Vec4 facing = Events(seed, kFacing, time, 9).moving(4, same) * kDegree;
  carriage.head += Vec3(2.5F * facing.x, 0, 2.4F * facing.z) * speaker.head;
  carriage.turn += 5 * facing.y * speaker.sway;
  carriage.lean += 1.5F * facing.w * speaker.sway;
  if (attending.listening > 0) addListening(speaker, seed, time, attending, carriage);
  if (roaming <= 0) return carriage;

  // The eyes go first, the head follows part of the way, and the chest a little.
  const Events looks(seed, kLooks, time, 3.4F);
  const float share = kDegree * roaming * (1 - attending.thinking) * (1 - 0.75F * attending.listening) *
                      (1 - 0.4F * attending.following);
  const auto look = [&](Vec4 draw) { return lookOf(draw, 0.05F + 0.55F * speaker.eyeContact); };
  carriage.eyes = looks.moving(0.2F, look) * share;
  const Vec2 head = looks.moving(2.0F, look) * (0.72F * share * std::min(speaker.head, 1.1F));
  carriage.head += Vec3(-head.y, head.x, -0.14F * head.x);
  carriage.lean -= 0.15F * head.y * speaker.sway;
  carriage.turn += 0.27F * share * speaker.sway * looks.moving(2.6F, look, 0.1F).x;
  for (int i = 0; i < 2; ++i) {
    if (glm::distance(look(looks.draws[i]), look(looks.draws[i + 1])) < 35) continue;
    const float since = looks.since[i];
    carriage.blink += roaming * easeBetween(-0.0F, 0.07F, since) * easeBetween(0.26F, 0.09F, since);
  }

  return carriage;
}

GESTURA_HOT void slacken(const Hang& hang, float share, float reach, ArmPose& arm) {
  const float hanging = share * easeBetween(0.65F * reach, 0.97F * reach, -arm.wrist.y) * (1 - arm.contact);
  if (hanging <= 0) return;
  const float length = glm::length(arm.wrist);
  const float carried = hang.carried;
  // An arm that wide hips hold out stays in front of them.
  const float back = (0.09F - 0.08F * carried) * easeBetween(0.24F * reach, 0.11F * reach, arm.wrist.x);
  arm.wrist = glm::normalize(arm.wrist + Vec3(0.015F + 0.02F * carried, 0, -back) * (hanging * length)) *
              std::lerp(length, (0.991F - 0.02F * carried * carried) * reach, hanging);
  arm.swivel += (0.65F * carried - 0.55F) * hanging;
  arm.twist += (hang.twist - 3 * kDegree) * hanging;
  arm.deviation += 4 * kDegree * hanging;
  const HandChanges& to = handChanges();
  addTo(arm, Term{hang.flat * hanging, to.flat}, Term{hang.roofed * hanging, to.purse},
        Term{hang.curled * hanging, to.curl});
}

GESTURA_HOT void addStirring(std::uint64_t seed, Side side, Seconds time, float amount, ArmPose& arm) {
  const Vec4 stir = Events(seed, kArms + static_cast<std::uint64_t>(side), time, 2.1F).moving(2.6F, same) *
                    (amount * (1 - arm.contact));
  const float length = glm::length(arm.wrist);
  arm.wrist = glm::normalize(arm.wrist + Vec3(0.008F * stir.y, 0, 0.032F * stir.x) * length) *
              (length * (0.999F + 0.001F * stir.x));
  arm.twist += 7 * kDegree * stir.y;
  arm.extension += 4 * kDegree * stir.z;
  for (int joint = 3; joint < kFingerBoneCount; ++joint) arm.fingers[joint].z += 3 * kDegree * stir.x;
}

}  // namespace gestura::impl::inline speaker
