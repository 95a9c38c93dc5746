#pragma once

#include <filesystem>
#include <vector>

#include "body/model/model.hpp"
#include "formats/file_source.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

/// What a .sk file says of a joint beyond its rest pose.
struct SmartBodyJoint {
  enum class Rotation { kNone, kQuat, kEuler, kSwingTwist };
  enum class EulerOrder { kXyz, kYxz, kZy };  ///< The first axis named is applied first.

  /// The values of the joint's channels. Angles are in radians.
  struct Values {
    Vec3 position{0};  ///< Added to the offset.
    Vec3 rotationVector{0};
    Vec3 euler{0};
    Vec2 swing{0};
    float twist = 0;
  };

  Vec3 offset{0};
  Quat prerot = kNoRotation;
  Quat postrot = kNoRotation;
  Rotation rotation = Rotation::kNone;
  EulerOrder eulerOrder = EulerOrder::kYxz;
  Values initial;

  /// Of `values`, only those of the given kind count.
  Quat localRotation(Rotation kind, const Values& values) const;
};

struct SmartBodySkeleton {
  Model model;
  std::vector<SmartBodyJoint> joints;  ///< One for each of the model's nodes, in the file's unit.
};

SmartBodySkeleton readSk(const std::filesystem::path& path, const FileSource& files = {});

/// The clip is in the .sk file's unit and indexes its nodes. Marks are left as stored.
Clip readSkm(const std::filesystem::path& path, const SmartBodySkeleton& skeleton,
             const WarningHandler& warnings, const FileSource& files = {});

}  // namespace gestura::impl::inline formats
