#include "preview/film/blocking.hpp"

#include "preview/footing.hpp"

namespace gestura::impl::inline preview {
namespace {

/// Of all that is above the neck, in the frame of the head. Hats and hair count.
Bounds headBounds(const Avatar& avatar) {
  const Rig& rig = avatar.rig;
  const Body& body = rig.body();
  const std::vector<Mat4> world = worldMatrices(rig.skeleton(), rig.tPose());
  // Arms are level in the T-pose, and what a hand holds may reach above the neck.
  const float widest = body.joint[kLeftLowerArm].x + (avatar.physique->height() - body.joint[kNeck].y) / 2;
  Bounds bounds;
  bounds.include(Vec3(0));
  bounds.include(kY * (avatar.physique->height() - body.joint[kHead].y));
  for (const Mesh& mesh : avatar.model.meshes) {
    const std::vector<Mat4> matrices = vertexMatrices(avatar.model, mesh, world);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
      const Vec3 offset =
          rig.placement().toLocal(transformPoint(matrices[i], mesh.positions[i])) - body.joint[kHead];
      if (offset.y > 0 && std::max(std::abs(offset.x), std::abs(offset.z)) < widest) bounds.include(offset);
    }
  }
  return bounds;
}

Whereabouts whereaboutsAt(const Actor& actor, const Bounds& head, Seconds time) {
  constexpr float kWidestHead = 0.25F;  // More is the brim of a hat, which hides little.
  const Rig& rig = actor.avatar->rig;
  const Body& body = rig.body();
  const BoneFrames frames = rig.readFrames(actor.motion[actor.frameAt(time)]);
  const auto inScene = [&](Vec3 point) { return actor.place.toWorld(rig.placement().toWorld(point)); };
  const Quat turn = actor.place.rotation * rig.placement().rotation;
  const float height = actor.avatar->physique->height();
  Whereabouts now{.head = inScene(frames[kHead].toWorld(kY * 0.35F * (height - body.joint[kHead].y))),
                  .facing = across(turn * frames[kHead].rotation * kZ, kY),
                  .hips = inScene(frames[kHips].position).y,
                  .height = height,
                  .radius = std::max(1.4F * body.joint[kLeftUpperArm].x,
                                     std::min(head.size().x / 2, kWidestHead * height))};
  for (int corner = 0; corner < 8; ++corner) {
    // A head is rounder than its box.
    const Vec3 point = head.centre() + (head.corner(corner) - head.centre()) * Vec3(0.8F, 0.95F, 0.8F);
    now.upper.include(inScene(frames[kHead].toWorld(point)));
  }
  for (const Side side : kSides) {
    const Bone hand = onSide(side, kLeftHand);
    for (const Bone bone : {hand, onSide(side, kLeftLowerArm), onSide(side, kLeftUpperArm)})
      now.upper.include(inScene(frames[bone].position));
    now.upper.include(inScene(frames[hand].toWorld(body.fingertip[side][2] - body.joint[hand])));
  }
  for (const Side side : kSides) {
    const Bone foot = onSide(side, kLeftFoot);
    now.feet.include(inScene(frames[foot].position - kY * body.joint[foot].y));
    now.feet.include(inScene(frames[foot].toWorld(body.toeTip[side] - body.joint[foot])));
  }
  return now;
}

}  // namespace

Blocking::Blocking(std::span<const Actor> actors) : floor_(std::numeric_limits<float>::max()) {
  constexpr Seconds kStep = 0.2;
  constexpr double kMostSteps = 10'000;
  for (const Actor& actor : actors) duration_ = std::max(duration_, actor.motion.duration());
  step_ = std::max(kStep, duration_ / kMostSteps);
  for (const Actor& actor : actors) {
    floor_ = std::min(floor_, actor.place.toWorld(footing(actor.avatar->rig, actor.motion).position).y);
    const Bounds head = headBounds(*actor.avatar);
    std::vector<Whereabouts>& moments =
        moments_.emplace_back(static_cast<std::size_t>(duration_ / step_) + 1);
    for (std::size_t step = 0; step < moments.size(); ++step)
      moments[step] = whereaboutsAt(actor, head, static_cast<double>(step) * step_);
  }
}

std::vector<Whereabouts> Blocking::during(Seconds start, Seconds end) const {
  std::vector<Whereabouts> all;
  for (const std::vector<Whereabouts>& moments : moments_) {
    const auto stepAt = [&](Seconds time) {
      return std::min(static_cast<std::size_t>(std::max(0.0, time) / step_), moments.size() - 1);
    };
    const std::span stretch = std::span(moments).subspan(stepAt(start), stepAt(end) + 1 - stepAt(start));
    Whereabouts mean{.height = moments[0].height, .radius = moments[0].radius};
    const float share = 1 / static_cast<float>(stretch.size());
    for (const Whereabouts& moment : stretch) {
      mean.head += share * moment.head;
      mean.facing += moment.facing;
      mean.hips += share * moment.hips;
      mean.upper.include(moment.upper);
      mean.feet.include(moment.feet);
    }
    mean.facing = unitOr(mean.facing, kZ);
    all.push_back(mean);
  }
  return all;
}

}  // namespace gestura::impl::inline preview
