#pragma once

#include "formats/recording/json/json_record.hpp"

namespace gestura::impl::inline formats {

/// One frame of MediaPipe's Tasks or its older Solutions, from JavaScript or Python: a result of Holistic,
/// Pose, Hands or a face, or "pose", "hands" and "face" with one each. web/client/mediapipe.ts does the same
/// live.
class MediaPipeJson {
 public:
  /// Both outlive it.
  MediaPipeJson(const JsonRecord& record, const Json& result);

  /// The world landmarks of the people, however they are wrapped. Null if it has none.
  const Json* worldPoses() const;

  bool hasHandsOrFace() const;

  /// Whether a joint of that person's limbs is known to be outside the picture.
  bool isOutOfPicture(std::size_t person, std::size_t joint) const;

  /// Gives the hands and faces to `bodies`, which are its people, or one without a pose. False if that needed
  /// the picture's shape, which the frame does not give.
  bool addHandsAndFaces(const Device& device, std::span<BodyFrame> bodies) const;

 private:
  using Landmarks = std::vector<Vec3>;

  /// Those of each person, hand or face under the first of `keys`, that have `size` unless that is 0.
  std::vector<Landmarks> listsIn(const Json& result, std::initializer_list<const char*> keys,
                                 std::size_t size) const;
  void addLists(const Json& given, std::size_t size, std::vector<Landmarks>& lists) const;
  std::optional<float> aspect() const;
  bool isLabelledLeft(std::size_t hand) const;
  void addWeights(std::size_t face, const DeviceFace& profile, std::vector<float>& weights) const;

  /// A hand, with its landmarks in metres or else in the picture.
  struct Hand {
    Landmarks world;
    Landmarks seen;
    std::optional<Side> side;  ///< Holistic knows.
  };

  const JsonRecord* record_;
  const Json* pose_;
  const Json* handResult_;
  const Json* faceResult_;
  std::vector<Landmarks> poses_;  ///< In the picture, like the faces.
  std::vector<Hand> hands_;
  std::vector<Landmarks> faces_;
};

}  // namespace gestura::impl::inline formats
