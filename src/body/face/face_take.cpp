#include "body/face/face_take.hpp"

#include <map>

#include "body/face/face_expressions.hpp"
#include "body/face/face_spellings.hpp"
#include "body/ik/bearing.hpp"

namespace gestura::impl::inline body {
namespace {

using Control = FaceTake::Control;

float timeOf(const FaceTake& take, std::size_t frame) {
  return static_cast<float>(static_cast<double>(frame) / take.fps);
}

/// By its name; else, and always for a look that went through a range map, by the VRM expression that it is
/// most of.
std::optional<FacePose> meaningOfMorph(const Model& model, int morph) {
  std::optional<FacePose> meaning = meaningOf(model.morphs[morph].name);
  float best = meaning ? 1 : 0;
  const auto isOnMesh = [&](const Expression::Bind& bind) {
    return model.morphs[bind.morph].node == model.morphs[morph].node;
  };
  for (const Expression& expression : model.expressions) {
    const auto bind = std::ranges::find(expression.binds, morph, &Expression::Bind::morph);
    if (bind == expression.binds.end() || bind->weight == 0) continue;
    const std::optional<FacePose> whole = meaningOf(expression.name);
    if (!whole) continue;
    const float share = 1 / static_cast<float>(std::ranges::count_if(expression.binds, isOnMesh));
    if (model.looksByExpression && model.eyeRanges && std::ranges::count(kLookPresets, expression.name) > 0) {
      const RangeMap& range = rangeOf(*model.eyeRanges, expression.name);
      const float gaze = range.output > 0 ? range.input / range.output : 0;
      return weightedSum(Term{share / bind->weight * gaze / kFullLook, *whole});
    }
    if (share <= best) continue;
    best = share;
    meaning = weightedSum(Term{share / bind->weight, *whole});
  }
  return meaning;
}

/// The jaw and the lips speak together, so whichever mesh has some of that speaks for all.
FacePose claimOf(const FacePose& meaning) {
  static const FacePose kSpeech = [] {
    FacePose all;
    for (int viseme = 0; viseme < kVisemeCount; ++viseme)
      all = weightedSum(Term{1.0F, all}, Term{1.0F, visemeInShapes(static_cast<Viseme>(viseme))});
    all.visemes.fill(1);
    return all;
  }();
  return overlap(meaning, kSpeech) ? kSpeech : meaning;
}

/// The mesh with most to say comes first.
void markRepeats(const Model& model, std::vector<Control>& controls) {
  std::map<int, std::vector<Control*>> byNode;
  for (Control& control : controls) {
    if (control.morph >= 0 && control.meaning) byNode[model.morphs[control.morph].node].push_back(&control);
  }
  std::vector<std::vector<Control*>> meshes;
  meshes.reserve(byNode.size());
  for (auto& [node, own] : byNode) meshes.push_back(std::move(own));
  std::ranges::stable_sort(meshes, std::greater(), [](const auto& own) { return own.size(); });
  FacePose claimed;
  for (const std::vector<Control*>& mesh : meshes) {
    const FacePose before = claimed;
    for (Control* control : mesh) {
      const FacePose meaning = control->meaning.value_or(FacePose());
      control->isRepeat = overlap(meaning, before);
      if (!control->isRepeat) claimed = weightedSum(Term{1.0F, claimed}, Term{1.0F, claimOf(meaning)});
    }
  }
}

void readControls(const Model& model, const FaceTracks& tracks, FaceTake& take) {
  const auto add = [&](Control control, const Curve<float>& curve) {
    if (std::ranges::all_of(curve.values, [&](float weight) { return weight == control.rest; })) return;
    kWeightLimit.check((take.controls.size() + 1) * take.frameCount, {model.file});
    for (std::size_t frame = 0; frame < take.frameCount; ++frame) {
      const float weight = sample(curve, timeOf(take, frame));
      control.weights.push_back(control.morph < 0 ? saturate(weight) : weight);
    }
    control.meaning = control.morph < 0 ? meaningOf(control.name) : meaningOfMorph(model, control.morph);
    if (control.meaning && take.isMirrored) control.meaning = mirrored(*control.meaning);
    take.controls.push_back(std::move(control));
  };
  for (const auto& [morph, weight] : tracks.morphs)
    add({model.morphs[morph].name, morph, model.morphs[morph].rest}, weight);
  for (const auto& [name, weight] : tracks.expressions) add({name}, weight);
  markRepeats(model, take.controls);
}

void readBones(const Avatar& performer, const Clip& clip, FaceTake& take) {
  const auto isAnimated = [&](Bone bone) {
    return std::ranges::count(clip.tracks, performer.rig.bones()[bone], &NodeTrack::node) > 0;
  };
  if (!isAnimated(kJaw) && !isAnimated(kLeftEye) && !isAnimated(kRightEye)) return;
  const Model& model = performer.model;
  float farthest = 0;
  for (std::size_t frame = 0; frame < take.frameCount; ++frame) {
    HumanPose pose = performer.rig.read(samplePose(model.skeleton, clip, timeOf(take, frame)));
    if (take.isMirrored) pose = mirrored(pose);
    take.jaw.push_back(-bearingOf(pose.rotation[kJaw] * kZ).y / kWidestJaw);
    PerSide<Vec2>& looks = take.looks.emplace_back();
    for (const Side side : kSides) {
      looks[side] = bearingOf(pose.rotation[onSide(side, kLeftEye)] * kZ);
      farthest = std::max(farthest, glm::length(looks[side]));
      if (model.eyeRanges && !model.looksByExpression)
        looks[side] = throughRanges(*model.eyeRanges, side, looks[side], &RangeMap::undo);
    }
  }
  take.looksByBones = farthest > 0.05F * kDegree;
  if (!take.looksByBones) take.looks.clear();

  // A jaw that never shuts is taken to be modelled so.
  const auto [least, most] = std::ranges::minmax(take.jaw);
  for (float& opening : take.jaw) opening = saturate(opening - std::max(least, 0.0F));
  if ((most - least) * kWidestJaw < 0.5F * kDegree) take.jaw.clear();
}

void readLookAt(const Curve<Quat>& gaze, FaceTake& take) {
  if (std::ranges::all_of(gaze.values, [](Quat turn) { return turn == kNoRotation; })) return;
  take.looksByBones = false;
  take.looks.resize(take.frameCount);
  for (std::size_t frame = 0; frame < take.frameCount; ++frame) {
    const Vec3 sight = sample(gaze, timeOf(take, frame)) * kZ;
    take.looks[frame].fill(bearingOf(take.isMirrored ? mirrored(sight) : sight));
  }
}

}  // namespace

FaceTake readFace(const Model& model, const Avatar* performer, const Clip& clip, double fps, bool mirror) {
  FaceTake take{frameCount(clip.duration, fps), fps, mirror};
  readControls(model, clip.face, take);
  if (performer != nullptr) readBones(*performer, clip, take);
  readLookAt(clip.face.gaze, take);
  return take;
}

}  // namespace gestura::impl::inline body
