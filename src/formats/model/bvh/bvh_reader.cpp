#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/bvh/bvh_positions.hpp"
#include "formats/model/frame_rate.hpp"
#include "formats/model/limits.hpp"
#include "formats/model/motion_outline.hpp"
#include "formats/model/readers.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

struct Channel {
  enum class Kind { kPosition, kRotation, kScale };
  Kind kind;
  int axis;
  std::size_t column;  ///< In a row.
};

/// A joint's channels of each kind, in the file's order.
struct JointChannels {
  int node;
  std::vector<Channel> positions;
  std::vector<Channel> rotations;
  std::vector<Channel> scales;

  void add(const Channel& channel) {
    const bool isPosition = channel.kind == Channel::Kind::kPosition;
    (isPosition                                 ? positions
     : channel.kind == Channel::Kind::kRotation ? rotations
                                                : scales)
        .push_back(channel);
  }
};

Vec3 vectorIn(std::span<const float> row, std::span<const Channel> channels, float otherwise) {
  Vec3 vector(otherwise);
  for (const Channel& channel : channels) vector[channel.axis] = row[channel.column];
  return vector;
}

/// Turning about X and then moving the axis keeps every number in a register.
Quat rotationIn(std::span<const float> row, std::span<const Channel> channels) {
  Quat rotation = kNoRotation;
  for (const Channel& channel : channels) {
    const Quat turn = fromRotationVector({row[channel.column] * kDegree, 0, 0});
    const auto along = [&](int axis) { return channel.axis == axis ? turn.x : turn.z; };
    rotation = rotation * Quat(turn.w, along(0), along(1), along(2));
  }
  return glm::normalize(rotation);
}

Channel readChannel(Tokens& tokens, std::size_t column) {
  constexpr std::array<std::string_view, 9> kNames{"Xposition", "Yposition", "Zposition",
                                                   "Xrotation", "Yrotation", "Zrotation",
                                                   "Xscale",    "Yscale",    "Zscale"};
  for (int i = 0; i < std::ssize(kNames); ++i) {
    if (tokens.accept(kNames[i])) return {static_cast<Channel::Kind>(i / 3), i % 3, column};
  }
  tokens.expected("a channel such as Xposition or Zrotation");
}

class BvhReader {
 public:
  BvhReader(std::string_view bytes, const std::string& file) : tokens_(bytes, file) {}

  Skeleton readHierarchy() {
    tokens_.expect("HIERARCHY");
    do {
      tokens_.expect("ROOT");
      readTree();
    } while (tokens_.peek("ROOT"));
    return skeleton_;
  }

  /// Nothing if the file has no frames. May complete `skeleton`'s offsets.
  std::optional<Clip> readMotion(Skeleton& skeleton, const WarningHandler& warnings) {
    tokens_.expect("MOTION");
    const std::size_t header = tokens_.offset();
    outline.header = tokens_.since(0);
    tokens_.expect("Frames");
    tokens_.accept(":");
    const std::size_t declared = tokens_.count("the number of frames");
    tokens_.check(kFrameLimit, declared);
    const std::size_t timeHeader = tokens_.offset();
    for (const char* keyword : {"Frame", "Time"}) tokens_.expect(keyword);
    tokens_.accept(":");
    const double step = tokens_.preciseNumber("the frame time in seconds");
    const auto interval = static_cast<float>(step);
    if (joints_.empty()) return std::nullopt;
    const auto checkFrames = [&](std::size_t frames) {
      const std::size_t steps = std::max<std::size_t>(frames, 2) - 1;
      checkLength(interval * static_cast<double>(steps), frames, tokens_.locate(timeHeader));
    };
    checkFrames(declared);

    Clip clip = emptyClip(std::min(declared, tokens_.bytesLeft() / (2 * row_.size())));
    std::size_t rows = 0;
    while (!tokens_.atEnd()) {
      outline.times.push_back(step * static_cast<double>(rows));
      tokens_.check(kFrameLimit, ++rows);
      readRow(clip);
    }
    if (rows < declared) {
      tokens_.reject(fmt::format("the file is truncated: it has {} of its {} frames", rows, declared));
    }
    if (rows > declared + 1) {
      warn(warnings, tokens_.locate(header),
           fmt::format("the header says {} frames but there are {}; all are used", declared, rows));
    }
    if (rows == 0) return std::nullopt;

    constexpr float kShortestInterval = 1e-4F;
    if (interval >= kShortestInterval) {
      clip.frameRate = static_cast<float>(rateOfInterval(interval));
    } else if (rows > 1) {
      fail(tokens_.locate(timeHeader), "the frame time must be at least 0.0001 seconds");
    }
    checkFrames(rows);
    setTimes(clip, rows);

    std::vector<Vec3> animatedAxes;
    animatedAxes.reserve(joints_.size());
    std::ranges::fill(row_, 1.0F);
    for (const JointChannels& joint : joints_) animatedAxes.push_back(vectorIn(row_, joint.positions, 0));
    resolveBvhPositions(skeleton, clip, animatedAxes);
    return clip;
  }

  MotionOutline outline;

 private:
  int openNode(int parent, bool endSite) {
    std::string name(tokens_.restOfLine("{"));
    tokens_.check(kNameLimit, name.size());
    tokens_.check(kNodeDepthLimit, ++depth_);
    tokens_.check(kNodeLimit, skeleton_.nodes.size() + 1);
    if (endSite) name = skeleton_.nodes[parent].name + "_end";
    tokens_.expect("{");
    skeleton_.nodes.push_back({.name = std::move(name), .parent = parent, .endSite = endSite});
    return skeleton_.size() - 1;
  }

  void readTree() {
    int node = openNode(kNoNode, false);
    while (node != kNoNode) {
      const bool isJoint = !skeleton_.nodes[node].endSite;
      if (tokens_.accept("OFFSET")) {
        skeleton_.nodes[node].rest.translation = tokens_.vector("three numbers after OFFSET");
      } else if (tokens_.accept("CHANNELS")) {
        readChannels(node);
      } else if (isJoint && tokens_.accept("JOINT")) {
        node = openNode(node, false);
      } else if (isJoint && (tokens_.accept("End") || tokens_.accept("EndSite"))) {
        node = openNode(node, true);
      } else if (tokens_.accept("}")) {
        node = skeleton_.nodes[node].parent;
        --depth_;
      } else {
        tokens_.expected(isJoint ? "OFFSET, CHANNELS, JOINT, End Site or \"}\"" : "OFFSET or \"}\"");
      }
    }
  }

  void readChannels(int node) {
    if (!joints_.empty() && joints_.back().node >= node) {
      tokens_.reject("CHANNELS must come once in a joint, before its children");
    }
    const std::size_t count = tokens_.count("the number of channels");
    tokens_.check(kChannelLimit, static_cast<double>(count) + row_.size());
    if (count > 0) joints_.push_back({node});
    for (std::size_t left = count; left > 0; --left) {
      joints_.back().add(readChannel(tokens_, row_.size()));
      row_.push_back(0);
    }
  }

  /// With room for `frames` keys.
  Clip emptyClip(std::size_t frames) const {
    Clip clip;
    for (const JointChannels& joint : joints_) {
      NodeTrack& track = clip.tracks.emplace_back(NodeTrack{.node = joint.node});
      if (!joint.positions.empty()) track.translation.values.reserve(frames);
      if (!joint.rotations.empty()) track.rotation.values.reserve(frames);
    }
    return clip;
  }

  /// A row may be wrapped over several lines, but must end with one.
  void readRow(Clip& clip) {
    const std::size_t start = tokens_.offset();
    tokens_.numbers(row_, "a number for each channel of the frame");
    outline.rows.push_back(tokens_.since(start));
    if (!tokens_.atLineEnd()) {
      fail(tokens_.locate(start),
           fmt::format("this frame does not have {} values, one per channel", row_.size()));
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      const JointChannels& joint = joints_[i];
      NodeTrack& track = clip.tracks[i];
      if (!joint.positions.empty()) track.translation.values.push_back(vectorIn(row_, joint.positions, 0));
      if (!joint.rotations.empty()) track.rotation.values.push_back(rotationIn(row_, joint.rotations));
      if (!joint.scales.empty()) track.scale.values.push_back(vectorIn(row_, joint.scales, 1));
    }
  }

  static void setTimes(Clip& clip, std::size_t rows) {
    std::vector<float> times(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      times[row] = static_cast<float>(static_cast<double>(row) / clip.frameRate);
    }
    clip.duration = times.back();
    for (NodeTrack& track : clip.tracks) {
      if (!track.translation.values.empty()) track.translation.times = times;
      if (!track.rotation.values.empty()) track.rotation.times = times;
      if (!track.scale.values.empty()) track.scale.times = times;
    }
  }

  Tokens tokens_;
  Skeleton skeleton_;
  std::vector<JointChannels> joints_;  ///< In the order of a row.
  std::vector<float> row_;
  std::size_t depth_ = 0;  ///< Of the joint that is being read.
};

}  // namespace

MotionOutline outlineBvh(std::string_view bytes, const std::string& file) {
  BvhReader reader(bytes, file);
  Skeleton skeleton = reader.readHierarchy();
  if (!reader.readMotion(skeleton, {})) fail({file}, "has no frames");
  return std::move(reader.outline);
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Model readBvh(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string bytes = readFile(path, kMotionSizeLimit, options.files);
  Model model{.file = toUtf8(path), .format = "BVH"};
  BvhReader reader(bytes, model.file);
  model.skeleton = reader.readHierarchy();
  if (std::optional<Clip> clip = reader.readMotion(model.skeleton, options.warn)) {
    clip->name = toUtf8(path.stem());
    model.clips.push_back(std::move(*clip));
  }
  return model;
}

}  // namespace gestura::impl::inline formats
