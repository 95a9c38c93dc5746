#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "body/face/face.hpp"
#include "body/model/clip.hpp"

namespace gestura::impl::inline body {

/// Poses of every node, and of the face, at evenly spaced times from 0: what the writers take. A frame is
/// made when it is read, on any thread, so that a long reel needs no more memory than a short one. Copies
/// share their source.
class Reel {
 public:
  /// Writes every node. `face` is null if it is not wanted, and otherwise comes at rest.
  using Source = std::function<void(std::size_t frame, std::span<Transform> nodes, FacePose* face)>;

  Reel() = default;
  Reel(std::string name, double fps, std::size_t frames, std::size_t nodes, bool hasFace, Source source);

  /// `faces` has one for each frame, or none.
  Reel(BakedMotion motion, std::vector<FacePose> faces = {});  // NOLINT(google-explicit-constructor)

  std::string name;
  double fps = 60;

  std::size_t size() const { return frames_; }
  std::size_t nodeCount() const { return nodes_; }
  bool hasFace() const { return hasFace_; }
  Seconds timeOf(std::size_t frame) const { return static_cast<double>(frame) / fps; }
  Seconds duration() const { return frames_ == 0 ? 0 : timeOf(frames_ - 1); }

  void read(std::size_t frame, std::span<Transform> nodes, FacePose* face = nullptr) const;
  Pose operator[](std::size_t frame) const;
  FacePose faceOf(std::size_t frame) const;

  /// Interpolated, and clamped to the ends.
  Pose poseAt(Seconds time) const;

  /// Calls `visit(frame, pose, face)` in order. Without `withFace`, the face is at rest, which saves time.
  template <typename Visit>
  void forEach(Visit visit, bool withFace = true) const {
    Pose pose(nodes_);
    FacePose face;
    for (std::size_t frame = 0; frame < frames_; ++frame) {
      read(frame, pose, withFace ? &face : nullptr);
      visit(frame, std::as_const(pose), std::as_const(face));
    }
  }

  /// `change` gets each frame that is read, as this reel has it.
  Reel changed(Source change) const;

  /// The same frames, made now and stored if they take little memory, so that none is made twice.
  Reel storedIfShort(const std::function<void(double done)>& onProgress = {}) const;

 private:
  std::size_t frames_ = 0;
  std::size_t nodes_ = 0;
  bool hasFace_ = false;
  std::shared_ptr<const Source> source_;
};

}  // namespace gestura::impl::inline body
