#include "body/model/reel.hpp"

namespace gestura::impl::inline body {

Reel::Reel(std::string name, double fps, std::size_t frames, std::size_t nodes, bool hasFace, Source source)
    : name(std::move(name)),
      fps(fps),
      frames_(frames),
      nodes_(nodes),
      hasFace_(hasFace),
      source_(std::make_shared<const Source>(std::move(source))) {}

Reel::Reel(BakedMotion motion, std::vector<FacePose> faces)
    : name(std::move(motion.name)),
      fps(motion.fps),
      frames_(motion.frames.size()),
      nodes_(motion.frames.empty() ? 0 : motion.frames[0].size()),
      hasFace_(!faces.empty()),
      source_(
          std::make_shared<const Source>([poses = std::move(motion.frames), faces = std::move(faces)](
                                             std::size_t frame, std::span<Transform> nodes, FacePose* face) {
            std::ranges::copy(poses[frame], nodes.begin());
            if (face != nullptr) *face = faces[frame];
          })) {}

void Reel::read(std::size_t frame, std::span<Transform> nodes, FacePose* face) const {
  if (face != nullptr) *face = {};
  (*source_)(frame, nodes, hasFace_ ? face : nullptr);
}

Pose Reel::operator[](std::size_t frame) const {
  Pose pose(nodes_);
  read(frame, pose);
  return pose;
}

FacePose Reel::faceOf(std::size_t frame) const {
  Pose pose(nodes_);
  FacePose face;
  read(frame, pose, &face);
  return face;
}

Pose Reel::poseAt(Seconds time) const {
  const double position = std::clamp(time * fps, 0.0, static_cast<double>(frames_ - 1));
  const auto index = static_cast<std::size_t>(position);
  const BakedMotion around{.fps = 1, .frames = {(*this)[index], (*this)[std::min(index + 1, frames_ - 1)]}};
  return around.poseAt(position - static_cast<double>(index));
}

Reel Reel::changed(Source change) const {
  return {name,
          fps,
          frames_,
          nodes_,
          hasFace_,
          [source = source_, change = std::move(change)](std::size_t frame, std::span<Transform> nodes,
                                                         FacePose* face) {
            (*source)(frame, nodes, face);
            change(frame, nodes, face);
          }};
}

Reel Reel::storedIfShort(const std::function<void(double done)>& onProgress) const {
  constexpr std::size_t kMostBytes = 16'000'000;
  if (frames_ > kMostBytes / (nodes_ * sizeof(Transform) + sizeof(FacePose))) return *this;
  BakedMotion motion{name, fps, std::vector(frames_, Pose(nodes_))};
  std::vector<FacePose> faces(hasFace_ ? frames_ : 0);
  for (std::size_t frame = 0; frame < frames_; ++frame) {
    read(frame, motion.frames[frame], hasFace_ ? &faces[frame] : nullptr);
    if (onProgress && frame % 256 == 0) onProgress(static_cast<double>(frame) / static_cast<double>(frames_));
  }
  return {std::move(motion), std::move(faces)};
}

}  // namespace gestura::impl::inline body
