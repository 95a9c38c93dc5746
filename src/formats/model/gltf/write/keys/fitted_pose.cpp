#include "formats/model/gltf/write/keys/fitted_pose.hpp"

#include "formats/model/gltf/write/keys/fitted_line.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// Metres. The rest of the millimetre is for players, which differ in how they blend and normalise rotations.
constexpr float kFitTolerance = 0.0009F;

void setValue(Transform& transform, KeyTrack::Path path, Vec4 value) {
  if (path == KeyTrack::kRotation) {
    transform.rotation = glm::normalize(Quat(value.w, value.x, value.y, value.z));
  } else {
    (path == KeyTrack::kScale ? transform.scale : transform.translation) = Vec3(value);
  }
}

float sumOfSquares(const Mat3& m) {
  return glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]);
}

/// How far flesh may lie from each node. Past the last joint of a limb, it goes on for as long as the bone
/// before.
std::vector<float> fleshRadii(const Skeleton& skeleton, const std::vector<std::vector<int>>& children) {
  constexpr float kLeast = 0.02F;
  constexpr float kWithoutBone = 0.1F;  // As of an eye in a socket, which must still look the right way.
  const std::vector<Vec3> places = worldPositions(skeleton, skeleton.restPose());
  float most = kWithoutBone;
  for (const Vec3 place : places) most = std::max(most, 0.2F * glm::distance(place, places[0]));
  std::vector<float> radii(places.size(), kLeast);
  for (int node = 0; node < skeleton.size(); ++node) {
    if (!children[node].empty()) continue;
    const int parent = skeleton.nodes[node].parent;
    const float bone = parent == kNoNode ? 0 : glm::distance(places[node], places[parent]);
    radii[node] = bone < 0.001F ? kWithoutBone : std::clamp(bone, kLeast, most);
  }
  return radii;
}

}  // namespace

FittedPose::Affine FittedPose::Affine::carrying(const Transform& child) const {
  Mat3 own = glm::mat3_cast(child.rotation);
  for (int axis = 0; axis < 3; ++axis) own[axis] *= child.scale[axis];
  return {axes * own, origin + axes * child.translation};
}

FittedPose::FittedPose(const Animated& actor, const std::shared_ptr<Spool>& spool)
    : skeleton_(actor.skeleton),
      dials_(actor.dials),
      children_(skeleton_.childLists()),
      radii_(fleshRadii(skeleton_, children_)),
      window_(std::min(std::clamp<std::size_t>(40'000 / skeleton_.nodes.size(), 32, 512),
                       actor.motion.size() + 1)),
      locals_(window_ * skeleton_.nodes.size()),
      given_(locals_.size()),
      fitted_(locals_.size()) {
  for (int node = 0; node < skeleton_.size(); ++node) {
    for (const KeyTrack::Path path : KeyTrack::kNodePaths)
      channels_.push_back({{node, path, Tape(spool), {}, path == KeyTrack::kRotation}});
  }
}

void FittedPose::add(std::span<const Transform> pose) {
  for (int node = 0; node < skeleton_.size(); ++node) locals_[slot(node, filled_)] = pose[node];
  if (++filled_ < window_) return;
  fitWindow();
  first_ += window_ - 1;
  filled_ = 0;
  add(pose);
}

std::vector<KeyTrack> FittedPose::finish() {
  if (filled_ > 1 || first_ == 0) fitWindow();
  std::vector<KeyTrack> tracks;
  for (Channel& channel : channels_) {
    if (!channel.track.frames.empty()) tracks.push_back(std::move(channel.track));
  }
  return tracks;
}

void FittedPose::fitWindow() {
  placeNodes();
  const std::vector<float> tolerances = shareTolerance();
  for (int node = 0; node < skeleton_.size(); ++node) {
    probes_.clear();
    for (const KeyTrack::Path path : KeyTrack::kNodePaths) {
      const std::size_t index = 3 * static_cast<std::size_t>(node) + path;
      if (tolerances[index] == 0) continue;
      if (probes_.empty()) placeProbes(node);
      fit(channels_[index], tolerances[index]);
    }
    if (children_[node].empty()) continue;
    const int parent = skeleton_.nodes[node].parent;
    for (std::size_t frame = 0; frame < filled_; ++frame) {
      fitted_[slot(node, frame)] =
          (parent == kNoNode ? Affine() : fitted_[slot(parent, frame)]).carrying(locals_[slot(node, frame)]);
    }
  }
}

void FittedPose::placeNodes() {
  for (int node = 0; node < skeleton_.size(); ++node) {
    const int parent = skeleton_.nodes[node].parent;
    for (std::size_t frame = 0; frame < filled_; ++frame) {
      Transform& local = locals_[slot(node, frame)];
      local.rotation = glm::normalize(local.rotation);
      given_[slot(node, frame)] =
          (parent == kNoNode ? Affine() : given_[slot(parent, frame)]).carrying(local);
    }
  }
  reaches_ = radii_;
  for (int node = skeleton_.size(); node-- > 0;) {
    const int parent = skeleton_.nodes[node].parent;
    if (parent == kNoNode) continue;
    const float bone = glm::distance(given_[slot(node, 0)].origin, given_[slot(parent, 0)].origin);
    reaches_[parent] = std::max(reaches_[parent], bone + reaches_[node]);
  }
}

std::vector<float> FittedPose::shareTolerance() const {
  // A channel's keys go with the root of its curvature over its tolerance. Their sum along a chain is least
  // when each has a share that goes with the keys that it would need alone, to the power of 2/3.
  std::vector<float> needs(channels_.size());
  std::vector<Vec4> curve(filled_);
  for (std::size_t index = 0; index < channels_.size(); ++index) {
    const KeyTrack& track = channels_[index].track;
    const int node = track.node;
    const Vec4 rest = valueOf(skeleton_.nodes[node].rest, track.path);
    bool moves = !track.frames.empty();
    for (std::size_t frame = 0; frame < filled_; ++frame) {
      curve[frame] = besides(frame == 0 ? rest : curve[frame - 1],
                             valueOf(locals_[slot(node, frame)], track.path), track.path);
      moves = moves || !isRoundingOf(curve[frame], rest);
    }
    if (!moves) continue;
    float bending = 0;
    for (std::size_t frame = 2; frame < filled_; ++frame)
      bending += std::sqrt(glm::length(curve[frame] + curve[frame - 2] - 2.0F * curve[frame - 1]));
    const float lever = track.path == KeyTrack::kTranslation
                            ? std::sqrt(sumOfSquares(given_[slot(node, 0)].axes) / 3)
                            : 2 * reaches_[node];
    constexpr float kLeastBending = 0.002F;  // What keeps still must yet be rounded.
    const float keys = (bending / static_cast<float>(filled_) + kLeastBending) * std::sqrt(lever);
    needs[index] = std::pow(keys, 2.0F / 3) + 1e-6F;
  }

  std::vector<float> below(skeleton_.nodes.size());  // The needs of the neediest chain from each node down.
  for (int node = skeleton_.size(); node-- > 0;) {
    for (const KeyTrack::Path path : KeyTrack::kNodePaths) below[node] += needs[3 * node + path];
    if (const int parent = skeleton_.nodes[node].parent; parent != kNoNode)
      below[parent] = std::max(below[parent], below[node]);
  }
  std::vector<float> tolerances(channels_.size()), used(skeleton_.nodes.size());
  for (int node = 0; node < skeleton_.size(); ++node) {
    const int parent = skeleton_.nodes[node].parent;
    used[node] = parent == kNoNode ? 0 : used[parent];
    const float whole = std::ranges::count(dials_, node) > 0 ? kWeightTolerance : kFitTolerance;
    for (const KeyTrack::Path path : KeyTrack::kNodePaths) {
      const float need = needs[3 * node + path];
      if (need == 0) continue;
      used[node] += (1 - used[node]) * saturate(need / std::max(below[node], need));
      below[node] -= need;
      tolerances[3 * node + path] = whole * used[node];
    }
  }
  return tolerances;
}

void FittedPose::placeProbes(int node) {
  std::vector<int> carried{node};
  for (std::size_t i = 0; i < carried.size(); ++i)
    carried.insert(carried.end(), children_[carried[i]].begin(), children_[carried[i]].end());
  probes_.reserve(filled_ * carried.size());
  for (std::size_t frame = 0; frame < filled_; ++frame) {
    const Affine& own = given_[slot(node, frame)];
    const Mat3 toOwn = glm::inverse(own.axes);
    // The farthest come first, since they are the first to fail.
    for (auto other = carried.rbegin(); other != carried.rend(); ++other)
      probes_.push_back({toOwn * (given_[slot(*other, frame)].origin - own.origin), radii_[*other]});
  }
}

bool FittedPose::isWithin(float tolerance, int node, std::size_t frame, const Transform& local) const {
  const int parent = skeleton_.nodes[node].parent;
  const Affine& given = given_[slot(node, frame)];
  const Affine fitted = (parent == kNoNode ? Affine() : fitted_[slot(parent, frame)]).carrying(local);
  const Affine error{fitted.axes - given.axes, fitted.origin - given.origin};
  const float turn = std::sqrt(1.5F * sumOfSquares(error.axes) / sumOfSquares(given.axes));  // Radians.
  const std::size_t count = probes_.size() / filled_;
  return std::ranges::all_of(std::span(probes_).subspan(frame * count, count), [&](const Probe& probe) {
    const Vec3 miss = error.origin + error.axes * probe.centre;
    const float room = tolerance - turn * probe.radius;
    return room >= 0 && glm::dot(miss, miss) <= room * room;
  });
}

void FittedPose::fit(Channel& channel, float tolerance) {
  KeyTrack& track = channel.track;
  const int node = track.node;
  const bool turns = track.path == KeyTrack::kRotation;
  const Vec4 rest = valueOf(skeleton_.nodes[node].rest, track.path);
  std::vector<Vec4> curve(filled_);
  Vec4 side = track.frames.empty() ? rest : channel.last;
  for (std::size_t frame = 0; frame < filled_; ++frame)
    side = curve[frame] = besides(side, valueOf(locals_[slot(node, frame)], track.path), track.path);

  const auto fitsAt = [&](std::size_t frame, Vec4 value) {
    Transform local = locals_[slot(node, frame)];
    setValue(local, track.path, value);
    return isWithin(tolerance, node, frame, local);
  };
  const auto stored = [&](Vec4 value) {
    if (!turns) return value;
    return track.isShort ? Vec4(toShorts(glm::normalize(value))) / kShortUnit : glm::normalize(value);
  };
  // A giant, or what lies far from its parent, needs floats.
  const auto keyOn = [&](std::size_t frame) {
    if (track.isShort && !fitsAt(frame, stored(curve[frame])) && fitsAt(frame, curve[frame]))
      track.isShort = false;
    return stored(curve[frame]);
  };
  if (track.frames.empty()) {
    const Vec4 opening = keyOn(0);
    if (first_ > 0) addKey(channel, 0, opening);
    addKey(channel, first_, opening);
  }
  setValue(locals_[slot(node, 0)], track.path, channel.last);

  // Blender blends rotations along their chord, as we do, and others along their arc. The two differ by
  // 0.004 of the cube of the angle, which is twice the chord.
  constexpr float kArcTolerance = 2e-5F;
  const float longestChord = std::cbrt(kArcTolerance / (0.004F * reaches_[node])) / 2;
  const std::size_t last = filled_ - 1;
  for (std::size_t from = 0; from < last;) {
    const Vec4 start = channel.last;
    const auto along = [&](std::size_t frame, std::size_t to, Vec4 end) {
      return start + (end - start) * (static_cast<float>(frame - from) / static_cast<float>(to - from));
    };
    Vec4 end(0);
    const std::size_t to = farthestFit(from, last, [&](std::size_t tried) {
      // The last frame is kept as it is, so that clips which joined still do.
      const Vec4 value = stored(
          tried == last ? curve[last]
                        : endOfLine(start, from, tried, [&](std::size_t frame) { return curve[frame]; }));
      if (turns && glm::distance(start, value) > longestChord) return false;
      for (std::size_t frame = tried; frame > from; --frame) {
        if (!fitsAt(frame, along(frame, tried, value))) return false;
      }
      end = value;
      return true;
    });
    if (to == from + 1) end = keyOn(to);
    for (std::size_t frame = from + 1; frame <= to; ++frame)
      setValue(locals_[slot(node, frame)], track.path, along(frame, to, end));
    addKey(channel, first_ + to, end);
    from = to;
  }
}

void FittedPose::addKey(Channel& channel, std::size_t frame, Vec4 value) {
  const bool repeats = !channel.track.frames.empty() && value == channel.last;
  if (repeats && channel.repeats) {
    channel.track.frames.pop_back();
  } else {
    channel.track.add(value);
  }
  channel.track.frames.push_back(static_cast<std::uint32_t>(frame));
  channel.last = value;
  channel.repeats = repeats;
}

}  // namespace gestura::impl::inline formats::gltf
