#include "preview/film/angles.hpp"

namespace gestura::impl::inline preview {
namespace {

Vec3 levelTowards(Vec3 from, Vec3 to, Vec3 fallback) { return unitOr(across(to - from, kY), fallback); }

/// Its pixels are metres at the target.
Camera metricCamera(Vec3 eye, Vec3 target) {
  return {.axes = viewFrom(eye - target),
          .focus = target,
          .zoom = 1,
          .convergence = 1 / glm::distance(eye, target)};
}

/// How far `other` reaches into what `eye` sees of `point` and `room` metres to each side of it: from 0 to 1,
/// where it covers the point.
float hiding(const Whereabouts& other, Vec3 eye, Vec3 point, float room) {
  const Vec3 sight = across(point - eye, kY), offset = across(other.head - eye, kY);
  const float along = glm::dot(offset, sight) / std::max(glm::dot(sight, sight), 1e-6F);
  if (along > 1) return 0;
  const float reached = std::max(along, 0.0F);
  if (glm::mix(eye.y, point.y - room, reached) > other.upper.high.y) return 0;
  const float clearance = glm::length(offset - reached * sight) - other.radius;
  return saturate(1 - clearance / std::max(room * reached, 0.5F * room));
}

/// The worst of what the others do to it.
float hiddenness(std::span<const Whereabouts> cast, std::size_t who, Vec3 eye, float room) {
  float worst = 0;
  for (std::size_t other = 0; other < cast.size(); ++other) {
    if (other != who) worst = std::max(worst, hiding(cast[other], eye, cast[who].head, room));
  }
  return worst;
}

/// 0 for a face that is seen well, about 0.2 in profile, and 1 from behind.
float turnedAway(const Whereabouts& actor, Vec3 eye) {
  const float angle = angleBetween(actor.facing, levelTowards(actor.head, eye, actor.facing));
  return std::pow(std::max(0.0F, angle - 35 * kDegree) / (145 * kDegree), 1.6F);
}

}  // namespace

Camera CameraAngle::cameraFor(int width, int height) const {
  Camera camera = metricCamera(eye, target);
  camera.pixel = Vec2(width, height) / 2.0F;
  camera.zoom = std::min(camera.pixel.x / halfSize.x, camera.pixel.y / halfSize.y);
  return camera;
}

CameraAngle wideAngle(std::span<const Whereabouts> cast) {
  constexpr float kMargin = 1.08F;
  Bounds all;
  for (const Whereabouts& actor : cast) all.include(actor.whole());
  const float distance = std::max(2 * glm::length(all.size()), 0.1F);
  CameraAngle best{all.centre() + distance * kZ, all.centre()};
  float least = std::numeric_limits<float>::infinity();
  for (const float degreesUp : {8.0F, 16.0F, 26.0F}) {
    for (int step = -35; step <= 36; ++step) {
      const float turn = static_cast<float>(step) * 5 * kDegree;
      const Vec3 eye =
          all.centre() + distance * (glm::angleAxis(turn, kY) * aboutX(-degreesUp * kDegree) * kZ);
      float cost = 0.08F * std::abs(turn) + 0.012F * degreesUp;  // Groups open towards +Z.
      for (std::size_t who = 0; who < cast.size(); ++who)
        cost += turnedAway(cast[who], eye) + 1.5F * hiddenness(cast, who, eye, 0.6F * cast[who].radius);
      if (cost >= least) continue;
      least = cost;
      best.eye = eye;
    }
  }
  const auto seenBy = [&](const Camera& camera) {
    Bounds seen;
    for (const Whereabouts& actor : cast) {
      for (int corner = 0; corner < 8; ++corner) {
        seen.include(camera.project(actor.upper.corner(corner)));
        seen.include(camera.project(actor.feet.corner(corner)));
      }
    }
    return seen;
  };
  const Camera first = metricCamera(best.eye, best.target);
  const Vec3 centre = seenBy(first).centre();
  best.target += first.axes * Vec3(centre.x, -centre.y, 0);
  const Bounds seen = seenBy(metricCamera(best.eye, best.target));
  best.halfSize = kMargin * glm::max(glm::max(Vec2(seen.high), -Vec2(seen.low)), Vec2(0.01F));
  return best;
}

std::optional<CameraAngle> speakerAngle(std::span<const Whereabouts> cast, std::size_t speaker,
                                        std::span<const std::size_t> addressed, const CameraAngle& wide) {
  constexpr float kBestOffset = 28;  // Degrees from the eye line.
  constexpr float kWorstCost = 1.5F;
  const Whereabouts& own = cast[speaker];
  Vec3 line(0);
  for (const std::size_t other : addressed) line += levelTowards(own.head, cast[other].head, Vec3(0));
  line = unitOr(line, own.facing);
  const float side = std::copysign(1.0F, glm::cross(line, wide.eye - own.head).y);

  const float top = own.upper.high.y + 0.04F * own.height, bottom = own.hips - 0.08F * own.height;
  const float size = std::max(top - bottom, 0.1F * own.height);
  const Vec3 centre(own.head.x, top - size / 2, own.head.z);
  std::optional<Vec3> best;
  float least = kWorstCost;
  for (const float sizesAway : {2.7F, 2.1F, 1.6F, 1.3F}) {
    for (int degrees = addressed.size() == 1 ? 12 : 0; degrees <= 56; degrees += 4) {
      const auto offset = static_cast<float>(degrees);
      const Vec3 eye = own.head + sizesAway * size * (glm::angleAxis(side * offset * kDegree, kY) * line);
      float cost = std::abs(offset - (addressed.size() == 1 ? kBestOffset : 0)) / 80 +
                   0.3F * (2.7F - sizesAway) + 3 * turnedAway(own, eye) +
                   3 * hiddenness(cast, speaker, eye, 0.42F * size);
      // Whoever is in the picture, and far nearer than the speaker, would fill it.
      for (const Whereabouts& other : cast) {
        const float nearness = 1 - glm::length(across(other.head - eye, kY)) / (sizesAway * size);
        cost += 3 * std::max(0.0F, nearness - 0.5F) * std::sqrt(hiding(other, eye, own.head, 1.6F * size));
      }
      if (cost >= least) continue;
      least = cost;
      best = eye;
    }
  }
  if (!best) return std::nullopt;

  // There is more room on the side that the speaker looks to.
  const Vec3 right = viewFrom(*best - centre)[0];
  const Vec3 target = centre + right * (0.4F * size * std::clamp(glm::dot(line, right), -0.5F, 0.5F));
  const Camera camera = metricCamera(*best, target);
  float halfWidth = 0.45F * size;
  for (int corner = 0; corner < 8; ++corner) {
    // Of a box that is seen from a corner, the corners at the sides are mostly empty.
    const Vec3 point = glm::mix(own.upper.centre(), own.upper.corner(corner), 0.8F);
    halfWidth = std::max(halfWidth, std::abs(camera.project(point).x));
  }
  return CameraAngle{*best, target, {halfWidth, size / 2}};
}

}  // namespace gestura::impl::inline preview
