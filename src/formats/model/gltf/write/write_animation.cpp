#include <map>

#include "formats/model/gltf/glb.hpp"
#include "formats/model/gltf/write/keys/every_frame.hpp"
#include "formats/model/gltf/write/keys/fitted_pose.hpp"
#include "formats/model/gltf/write/keys/fitted_weights.hpp"
#include "formats/model/gltf/write/keys/key_accessors.hpp"
#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// In one pass over the motion.
template <typename PoseKeys, typename WeightKeys>
std::vector<KeyTrack> tracksOf(const Animated& actor, const std::shared_ptr<Spool>& spool) {
  PoseKeys poses(actor, spool);
  std::optional<WeightKeys> weights;
  if (actor.face.moves() && !actor.holders.empty())
    weights.emplace(FaceMotion().morphWeights(*actor.model, 0), actor.holders, spool);
  actor.motion.forEach(
      [&](std::size_t frame, const Pose& pose, const FacePose& face) {
        checkGlbSize(spool->size());  // Before the disk is full.
        poses.add(pose);
        if (weights) weights->add(actor.face.morphWeights(*actor.model, frame, face));
      },
      weights.has_value());
  std::vector<KeyTrack> tracks = poses.finish();
  if (weights) std::ranges::move(weights->finish(), std::back_inserter(tracks));
  return tracks;
}

class AnimationWriter {
 public:
  AnimationWriter(Document& document, bool compact) : document_(document), compact_(compact) {}

  void add(const Animated& actor) {
    times_.clear();
    const auto choose = compact_ ? tracksOf<FittedPose, FittedWeights> : tracksOf<EveryPose, EveryWeight>;
    for (KeyTrack& track : choose(actor, document_.spool())) addChannel(actor, std::move(track));
  }

  Json finish(const Animated& first) {
    if (channels_.empty()) {
      KeyTrack still{first.anchor, KeyTrack::kRotation, Tape(document_.spool())};
      still.hold(valueOf(first.skeleton.nodes[first.anchor].rest, still.path), first.motion.size());
      times_.clear();
      addChannel(first, std::move(still));
    }
    return {{"name", first.motion.name.empty() ? "motion" : first.motion.name},
            {"channels", std::move(channels_)},
            {"samplers", std::move(samplers_)}};
  }

 private:
  /// Tracks with keys at the same frames share it.
  int timesAccessor(const Reel& motion, std::vector<std::uint32_t> frames) {
    if (frames.size() == motion.size()) frames.clear();
    if (const auto known = times_.find(frames); known != times_.end()) return known->second;
    const std::size_t count = frames.empty() ? motion.size() : frames.size();
    const auto timeOf = [&](std::size_t key) {
      return static_cast<float>(motion.timeOf(frames.empty() ? key : frames[key]));
    };
    Tape times(document_.spool());
    for (std::size_t key = 0; key < count; ++key) times.add(timeOf(key));
    const int accessor = document_.addAccessor(document_.addView(std::move(times)), count, "SCALAR", kFloat);
    document_.at("accessors", accessor).update({{"min", {timeOf(0)}}, {"max", {timeOf(count - 1)}}});
    return times_[std::move(frames)] = accessor;
  }

  /// Meshes often have the same morphs, and then share it.
  int valuesAccessor(KeyTrack track) {
    if (!compact_ || track.path != KeyTrack::kWeights) return addValues(document_, std::move(track));
    std::size_t hash = 0;
    track.values.play(
        [&](std::string_view bytes) { hash = 31 * hash + std::hash<std::string_view>()(bytes); });
    const auto [known, isNew] = weights_.try_emplace({track.values.size(), hash});
    if (isNew) known->second = addSparseWeights(document_, std::move(track));
    return known->second;
  }

  void addChannel(const Animated& actor, KeyTrack track) {
    constexpr std::array kPathNames{"translation", "rotation", "scale", "weights"};
    const int target = track.path == KeyTrack::kWeights ? track.node : actor.nodes[track.node];
    channels_.push_back(
        {{"sampler", samplers_.size()}, {"target", {{"node", target}, {"path", kPathNames[track.path]}}}});
    const int input = timesAccessor(actor.motion, std::move(track.frames));
    samplers_.push_back({{"input", input}, {"output", valuesAccessor(std::move(track))}});
    // Once animated, a node may not have a matrix.
    if (Json& entry = document_.at("nodes", target); entry.contains("matrix"))
      setTransform(entry,
                   actor.skeleton.nodes[std::ranges::find(actor.nodes, target) - actor.nodes.begin()].rest);
  }

  Document& document_;
  bool compact_;
  std::map<std::pair<std::uint64_t, std::size_t>, int> weights_;  ///< By their size and hash.
  std::map<std::vector<std::uint32_t>, int> times_;               ///< Of the present actor.
  Json channels_;
  Json samplers_;
};

}  // namespace

int writeAnimation(Document& document, std::span<const Animated> cast, bool compact) {
  AnimationWriter writer(document, compact);
  for (const Animated& actor : cast) writer.add(actor);
  return document.add("animations", writer.finish(cast.front()));
}

void makeFirst(Document& document, int animation) {
  auto& animations = document.json()["animations"].get_ref<Json::array_t&>();
  std::rotate(animations.begin(), animations.begin() + animation, animations.begin() + animation + 1);
}

}  // namespace gestura::impl::inline formats::gltf
