#include "formats/file.hpp"
#include "formats/model/limits.hpp"
#include "formats/model/readers.hpp"
#include "formats/model/smpl/smpl_motion.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

/// The body's joints in one frame.
using SmplPlaces = std::array<Vec3, kSmplBodyJoints>;

SmplPlaces smplPlaces(const Skeleton& skeleton, const SmplMotion& motion, std::size_t frame) {
  SmplPlaces places{motion.translations.empty() ? Vec3(0) : motion.translations[frame]};
  std::array<Quat, kSmplBodyJoints> turns{motion.rotations[kSmplPelvis][frame]};
  for (int joint = 1; joint < kSmplBodyJoints; ++joint) {
    const Node& node = skeleton.nodes[joint];
    places[joint] = places[node.parent] + turns[node.parent] * node.rest.translation;
    turns[joint] = turns[node.parent] * motion.rotations[joint][frame];
  }
  return places;
}

Vec3 betweenAnkles(const SmplPlaces& places) {
  return (places[kSmplAnkles] + places[kSmplAnkles + 1]) / 2.0F;
}

float lowestAlong(Vec3 up, const SmplPlaces& places) {
  return glm::dot(up, std::ranges::min(places, {}, [&](Vec3 place) { return glm::dot(up, place); }));
}

/// The value that this share of the frames lie below.
float quantileOver(std::span<const SmplPlaces> frames, double share, const auto& measure) {
  std::vector<float> values(frames.size());
  std::ranges::transform(frames, values.begin(), measure);
  const auto chosen =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

/// In AMASS somebody may lie on the floor throughout, and so point along any axis.
bool liesOnAmassFloor(std::span<const SmplPlaces> frames) {
  const float lowest = quantileOver(frames, 0.5, [](const SmplPlaces& at) { return lowestAlong(kZ, at); });
  const float pelvis = quantileOver(frames, 0.5, [](const SmplPlaces& at) { return at[kSmplPelvis].z; });
  return std::abs(lowest) < 0.15F && pelvis > 0.03F;
}

/// Y in the model and BEAT2, Z in AMASS, and -Y for a camera: whichever the body mostly points along.
Vec3 smplUpAxis(std::span<const SmplPlaces> frames, const SmplMotion& motion) {
  if (motion.isAmass && liesOnAmassFloor(frames)) return kZ;
  Vec3 sum(0);
  for (const SmplPlaces& places : frames) sum += places[kSmplNeck] - betweenAnkles(places);
  return std::ranges::max({kY, kZ, -kY, -kZ, kX, -kX}, {}, [&](Vec3 axis) { return glm::dot(axis, sum); });
}

/// A camera is seldom level. Those frames tell in which the person stands at full height.
Vec3 uprightForCamera(std::span<const SmplPlaces> frames, const Skeleton& skeleton) {
  const std::vector<Vec3> rest = worldPositions(skeleton, skeleton.restPose());
  const float height = rest[kSmplNeck].y - rest[kSmplAnkles].y;
  Vec3 sum(0);
  for (const SmplPlaces& places : frames) {
    const Vec3 body = places[kSmplNeck] - betweenAnkles(places);
    if (glm::length(body) > 0.95F * height && -body.y > 0.5F * height) sum += body;
  }
  return unitOr(sum, -kY);
}

/// Turns the motion to Y up, and stands it on Y = 0. Where its pelvis is when nothing is turned depends on
/// the body model and the person's shape, so only the feet can tell where the floor is.
void standSmplMotion(const Skeleton& skeleton, SmplMotion& motion) {
  std::vector<SmplPlaces> frames(motion.frames);
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    frames[frame] = smplPlaces(skeleton, motion, frame);
  Vec3 up = motion.up ? *motion.up : smplUpAxis(frames, motion);
  const bool isFromCamera = up.y < -0.5F;
  if (isFromCamera && !motion.up) up = uprightForCamera(frames, skeleton);
  // Half a turn about X leaves somebody who faces the camera facing +Z.
  const Quat flip = isFromCamera ? Quat(0, 1, 0, 0) : kNoRotation;
  const Quat turn = rotationBetween(flip * up, kY) * flip;

  constexpr float kSoleDepth = 0.02F;  // Beneath the toes' joints.
  const auto soleOf = [&](const SmplPlaces& places) { return lowestAlong(up, places) - kSoleDepth; };
  const auto groundUnder = [&](const SmplPlaces& places) { return across(betweenAnkles(places), up); };
  const Vec3 origin =
      up * quantileOver(frames, 0.1, soleOf) + (isFromCamera ? groundUnder(frames[0]) : Vec3(0));
  // A pelvis that the file holds still would leave the feet swinging in the air.
  const bool travels =
      std::ranges::any_of(frames, [&](const SmplPlaces& at) { return at[0] != frames[0][0]; });
  const Vec3 spot = isFromCamera ? Vec3(0) : groundUnder(frames[0]);
  motion.translations.clear();
  for (const SmplPlaces& places : frames) {
    const Vec3 from = travels ? origin : up * soleOf(places) + groundUnder(places) - spot;
    motion.translations.push_back(turn * (places[kSmplPelvis] - from));
  }
  for (Quat& rotation : motion.rotations[kSmplPelvis]) rotation = turn * rotation;
}

}  // namespace

Model readSmpl(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string bytes = readFile(path, kMotionSizeLimit, options.files);
  NpzFile npz(bytes, toUtf8(path));
  SmplMotion motion = readSmplMotion(npz, options.warn);
  const double duration = static_cast<double>(motion.frames - 1) / motion.rate;
  checkLength(duration, motion.frames, {npz.file()});

  const auto has = [&](int joint) { return !motion.rotations[joint].empty(); };
  const bool hasFingers = has(kSmplFingers) || has(kSmplFingers + kFingerBoneCount);
  const bool hasFace = has(kSmplJaw) || has(kSmplEyes);
  const auto [skeleton, nodes] = smplSkeleton(hasFingers, hasFace);
  motion.rotations[kSmplPelvis].resize(motion.frames, kNoRotation);
  standSmplMotion(skeleton, motion);

  Clip clip{toUtf8(path.stem()), static_cast<float>(duration), static_cast<float>(motion.rate)};
  std::vector<float> times(motion.frames);
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    times[frame] = static_cast<float>(static_cast<double>(frame) / motion.rate);
  for (int joint = 0; joint < kSmplJoints; ++joint) {
    if (has(joint) && nodes[joint] != kNoNode)
      clip.tracks.push_back({.node = nodes[joint], .rotation = {times, std::move(motion.rotations[joint])}});
  }
  clip.tracks[kSmplPelvis].translation = {times, std::move(motion.translations)};

  Model model{.file = npz.file(),
              .format = hasFace      ? "SMPL-X"
                        : hasFingers ? "SMPL-H"
                                     : "SMPL",
              .skeleton = skeleton};
  model.metresPerUnit = 1.0F;
  model.clips.push_back(std::move(clip));
  return model;
}

}  // namespace gestura::impl::inline formats
