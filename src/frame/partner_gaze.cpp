#include "frame/partner_gaze.hpp"

#include "body/ik/bearing.hpp"

namespace gestura::impl::inline frame {
namespace {

/// Where one part of the body is turned, with the first three times the `weight`. Bearings are blended, and
/// not points, whose line would pass by the head.
struct Heading {
  using IsLinear = void;

  Vec2 bearing{0};
  float distance = 0;
  float weight = 0;
};

}  // namespace

/// Never inlined, so that a character that is alone does not pay for it, and a page can fetch it later.
[[gnu::noinline, gnu::used]] void addPartnerGaze(const BaseLayer& base, const Context& context, Seconds time,
                                                 Goals& goals) {
  const Body& body = context.physique().body;
  const BoneFrame from{goals.pose.hips + kY * (body.joint[kHead].y - body.joint[kHips].y),
                       turnTo({bearingOf(goals.pose.rotation[kHips] * kZ).x, 0})};
  Heading eyes;
  Heading head;
  Heading chest;
  context.company->faced.forEach(time, [&](const auto& entry) {
    Heading goal;
    if (entry.part.focus) {
      const Vec3 way = from.toLocal(context.targets.at(*entry.part.focus, time));
      const Vec2 bearing = bearingOf(way);
      // Nobody follows a partner round behind them.
      const float seen = easeBetween(175 * kDegree, 135 * kDegree, std::abs(bearing.x));
      goal = {bearing * seen, glm::length(way) * seen, seen};
    }
    eyes = blend(eyes, goal, entry.envelope.at(time, 0, 0.12));
    head = blend(head, goal, entry.envelope.at(time, 0.02, 0.52));
    goal.bearing *= entry.part.chestShare;
    chest = blend(chest, goal, entry.envelope.at(time, 0.06));
  });
  const auto pointOf = [&](const Heading& heading) {
    const float whole = 1 / std::max(heading.weight, 1e-6F);
    return from.toWorld(turnTo(heading.bearing * whole) * kZ * std::max(heading.distance * whole, 0.3F));
  };
  // A tracked performer turns by themselves.
  const PartWeights untracked = base.untrackedAt(time);
  const PartWeights& weights = goals.weights;
  const BaseLayer::Shares shares = base.sharesAt(time);
  // The turn is added to the trunk's own, which goes on swaying.
  const float yaw =
      weights.spine * untracked.spine * std::clamp(chest.bearing.x, -60 * kDegree, 60 * kDegree);
  const float byHips =
      0.4F * weights.lowerBody * untracked.lowerBody * (1 - shares.written + shares.standing);
  goals.torso.turns[kHips].y += byHips * yaw;
  for (const Bone bone : {kSpine, kChest, kUpperChest}) goals.torso.turns[bone].y += (1 - byHips) * yaw / 3;
  // It takes what the neck cannot manage besides.
  goals.gazes.add() = {.point = pointOf(head),
                       .headWeight = 0.96F * head.weight * weights.head * untracked.head,
                       .eyesPoint = pointOf(eyes),
                       .eyesWeight = eyes.weight * untracked.head,
                       .torsoWeight = chest.weight * weights.spine * untracked.spine,
                       .influence = static_cast<float>(Influence::Waist)};
}

}  // namespace gestura::impl::inline frame
