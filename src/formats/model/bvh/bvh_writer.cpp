#include <fmt/format.h>

#include <map>
#include <set>

#include "core/diagnostics.hpp"
#include "formats/model/decimal.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr float kStill = 5e-5F;  // Metres. Less movement than this is rounding.

struct Joint {
  int node;
  int parent = -1;  ///< An index into the list of joints, as are `children`.
  std::vector<int> children;
  int descendants = 0;
  Vec3 restPosition{0};
  Quat fromRest = kNoRotation;  ///< The inverse of its rest rotation in the world.
  Vec3 offset{0};
  bool translates = false;
  bool isEndSite = false;
};

/// Radians about Z, X and Y, in that order, that give `rotation` and lie nearest to `previous`.
Vec3 continuousEuler(Quat rotation, Vec3 previous) {
  const Mat3 m = glm::mat3_cast(rotation);
  const float cosX = std::hypot(m[0][2], m[2][2]);
  const float x = std::atan2(m[1][2], cosX);
  const float y = cosX > 1e-5F ? std::atan2(-m[0][2], m[2][2]) : previous[2];
  const Vec3 turnedX = m * Vec3(std::cos(y), 0, std::sin(y));
  const float z = std::atan2(turnedX.y, turnedX.x);
  const auto unwrapped = [&](Vec3 angles) {
    for (int i = 0; i < 3; ++i) angles[i] = nearestTurn(angles[i], previous[i]);
    return angles;
  };
  const Vec3 direct = unwrapped({z, x, y});
  const Vec3 flipped = unwrapped({z + kPi, kPi - x, y + kPi});
  return glm::distance(direct, previous) <= glm::distance(flipped, previous) ? direct : flipped;
}

class BvhWriter {
 public:
  BvhWriter(const Skeleton& skeleton, const Reel& motion, std::span<const int> nodes)
      : skeleton_(skeleton), motion_(motion) {
    linkJoints(nodes);
    measureJoints();
  }

  void write(const Sink& sink) {
    writeHierarchy();
    text_ += fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", motion_.size(), 1 / motion_.fps);
    sink(text_);
    std::vector<Vec3> angles(joints_.size(), Vec3(0));
    std::string row;
    for (std::size_t frame = 0; frame < motion_.size(); ++frame) {
      const std::vector<Transform> locals = localsOf(motion_[frame]);
      row.clear();
      for (const int index : rowOrder_) {
        if (joints_[index].translates)
          appendDecimals(row, ' ', locals[index].translation - joints_[index].offset);
        angles[index] = continuousEuler(locals[index].rotation, angles[index]);
        appendDecimals(row, ' ', angles[index] / kDegree);
      }
      sink(std::string_view(row += '\n').substr(1));
    }
  }

 private:
  /// Of several top joints, the one with the largest tree is the root and adopts the others.
  void linkJoints(std::span<const int> nodes) {
    const std::set<int> wanted(nodes.begin(), nodes.end());
    std::vector<int> nearestJoint(skeleton_.nodes.size(), -1);
    for (int node = 0; node < skeleton_.size(); ++node) {
      const int parent = skeleton_.nodes[node].parent;
      if (parent != kNoNode) nearestJoint[node] = nearestJoint[parent];
      if (!wanted.contains(node)) continue;
      joints_.push_back({.node = node, .parent = nearestJoint[node]});
      nearestJoint[node] = count() - 1;
    }
    for (int index = count() - 1; index >= 0; --index) {
      const Joint& joint = joints_[index];
      if (joint.parent >= 0) joints_[joint.parent].descendants += joint.descendants + 1;
    }
    root_ = static_cast<int>(std::ranges::max_element(joints_, {}, &Joint::descendants) - joints_.begin());
    for (int index = 0; index < count(); ++index) {
      if (index == root_) continue;
      if (joints_[index].parent < 0) joints_[index].parent = root_;
      joints_[joints_[index].parent].children.push_back(index);
    }
  }

  void measureJoints() {
    const std::vector<Mat4> rest = worldMatrices(skeleton_, skeleton_.restPose());
    for (Joint& joint : joints_) {
      joint.restPosition = Vec3(rest[joint.node][3]);
      joint.fromRest = glm::conjugate(toTransform(rest[joint.node]).rotation);
    }
    for (Joint& joint : joints_) {
      if (joint.parent >= 0) joint.offset = joint.restPosition - joints_[joint.parent].restPosition;
    }
    joints_[root_].translates = true;
    for (std::size_t frame = 0; frame < motion_.size(); ++frame) {
      const std::vector<Transform> locals = localsOf(motion_[frame]);
      for (int index = 0; index < count(); ++index) {
        joints_[index].translates |= glm::distance(locals[index].translation, joints_[index].offset) > kStill;
      }
    }
    const auto hips = std::ranges::find_if(
        joints_, [&](const Joint& joint) { return joint.translates && isHipsOnFloorMarker(joint); });
    for (Joint& joint : joints_) {
      joint.isEndSite = skeleton_.nodes[joint.node].endSite && joint.children.empty() && !joint.translates;
      // With no OFFSET, programs that add positions to it agree with those that replace it. Feet and IK
      // handles beside the hips travel as they do.
      if (joint.translates && hips != joints_.end() && !skeleton_.isAncestor(hips->node, joint.node))
        joint.offset = Vec3(0);
    }
  }

  bool isHipsOnFloorMarker(const Joint& joint) const {
    constexpr float kAtOrigin = 0.01F;
    return joint.parent >= 0 && 2 * joint.descendants > count() &&
           glm::length(joints_[joint.parent].restPosition) < kAtOrigin &&
           (joint.parent == root_ || !joints_[joint.parent].translates);
  }

  /// Each joint in its parent's frame, where every frame has the world's axes at rest and no scale.
  std::vector<Transform> localsOf(const Pose& pose) const {
    const std::vector<Mat4> matrices = worldMatrices(skeleton_, pose);
    std::vector<Transform> world;
    world.reserve(joints_.size());
    for (const Joint& joint : joints_) {
      const Transform placed = toTransform(matrices[joint.node]);
      world.push_back({placed.translation, placed.rotation * joint.fromRest});
    }
    std::vector<Transform> locals = world;
    for (int index = 0; index < count(); ++index) {
      if (index == root_) continue;
      const Transform& parent = world[joints_[index].parent];
      const Quat intoParent = glm::conjugate(parent.rotation);
      locals[index] = {intoParent * (world[index].translation - parent.translation),
                       glm::normalize(intoParent * world[index].rotation)};
    }
    return locals;
  }

  /// three.js cannot bind a track to a name with a colon, slash or bracket.
  std::string uniqueName(int node) {
    std::string stem = skeleton_.label(node);
    const auto isReserved = [](char c) {
      return static_cast<unsigned char>(c) <= ' ' ||
             std::string_view("{}[]:/\\").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(stem, isReserved, '_');
    std::string name = stem;
    while (!copies_.emplace(name, 1).second) name = fmt::format("{}_{}", stem, ++copies_[stem]);
    return name;
  }

  void writeLine(std::string_view line) {
    constexpr std::size_t kDeepestIndent = 64;
    text_.append(std::min(depth_, kDeepestIndent), '\t').append(line).append("\n");
  }

  void openBlock(std::string_view title, Vec3 offset) {
    writeLine(title);
    writeLine("{");
    ++depth_;
    std::string line = "OFFSET";
    appendDecimals(line, ' ', offset);
    writeLine(line);
  }

  void closeBlock() {
    --depth_;
    writeLine("}");
  }

  void openJoint(int index) {
    const Joint& joint = joints_[index];
    if (joint.isEndSite) return openBlock("End Site", joint.offset);
    openBlock((index == root_ ? "ROOT " : "JOINT ") + uniqueName(joint.node), joint.offset);
    writeLine(joint.translates ? "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
                               : "CHANNELS 3 Zrotation Xrotation Yrotation");
    rowOrder_.push_back(index);
    if (!joint.children.empty()) return;
    constexpr float kTipLength = 0.02F;  // The format wants an End Site on every leaf.
    openBlock("End Site", unitOr(joint.offset, kY) * kTipLength);
    closeBlock();
  }

  void writeHierarchy() {
    constexpr int kClose = -1;
    writeLine("HIERARCHY");
    for (std::vector<int> pending{root_}; !pending.empty();) {
      const int index = pending.back();
      pending.pop_back();
      if (index == kClose) {
        closeBlock();
        continue;
      }
      openJoint(index);
      pending.push_back(kClose);
      pending.insert(pending.end(), joints_[index].children.rbegin(), joints_[index].children.rend());
    }
  }

  int count() const { return static_cast<int>(joints_.size()); }

  const Skeleton& skeleton_;
  const Reel& motion_;
  std::vector<Joint> joints_;
  int root_ = 0;
  std::vector<int> rowOrder_;
  std::map<std::string, int> copies_;  ///< For each name that is taken, the last number put after it.
  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace

void writeBvh(const Sink& sink, const Skeleton& skeleton, const Reel& motion, std::span<const int> joints) {
  if (joints.empty()) fail({}, "the model has no joints to write as BVH");
  BvhWriter(skeleton, motion, joints).write(sink);
}

}  // namespace gestura::impl::inline formats
