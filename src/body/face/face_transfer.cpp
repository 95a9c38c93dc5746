#include "body/face/face_transfer.hpp"

#include <numeric>

#include "body/retarget/mirrored_name.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

using Control = FaceTake::Control;

/// Calls `visit` with the first morph of each mesh, and their number.
void forEachMesh(const Model& model, const auto& visit) {
  for (int first = 0, end = 1; first < std::ssize(model.morphs); first = end++) {
    while (end < std::ssize(model.morphs) && model.morphs[end].target > 0) ++end;
    visit(first, end - first);
  }
}

std::string nodeName(const Model& model, const Morph& morph) {
  return morph.node == kNoNode ? "" : model.skeleton.label(morph.node);
}

/// What a reader calls a morph that has no name.
bool isNumbered(const Morph& morph) { return morph.name == "morph_" + std::to_string(morph.target); }

bool means(const Control& control, const FacePose& part) {
  return control.meaning && overlap(*control.meaning, part);
}

FacePose allLooks() {
  return symmetricFace({{kEyeLookDownLeft}, {kEyeLookInLeft}, {kEyeLookOutLeft}, {kEyeLookUpLeft}});
}

FacePose allOpenings() {
  FacePose face = symmetricFace({{kJawOpen}});
  face.visemes.fill(1);
  return face;
}

/// The mouth counts as speaking near any clear viseme, so that what gives way to it does not flicker.
void markSpeech(std::vector<FacePose>& faces, float fps) {
  std::vector<float> active;
  active.reserve(faces.size());
  for (const FacePose& face : faces)
    active.push_back(std::accumulate(face.visemes.begin(), face.visemes.end(), 0.0F) > 0.1F ? 1 : 0);
  active = smoothed(active, 0.15F * fps);
  for (std::size_t frame = 0; frame < faces.size(); ++frame)
    faces[frame].speaking = saturate(8 * active[frame]);
}

}  // namespace

FaceAnimation resampled(const FaceAnimation& face, std::span<const double> places) {
  const auto resample = [&](const auto& values, auto mix) {
    std::decay_t<decltype(values)> result;
    for (const double wanted : places) {
      const double place = std::min(wanted, static_cast<double>(values.size() - 1));
      const auto index = static_cast<std::size_t>(place);
      result.push_back(mix(values[index], values[std::min(index + 1, values.size() - 1)],
                           static_cast<float>(place - static_cast<double>(index))));
    }
    return result;
  };
  const auto mix = [](float from, float to, float amount) { return std::lerp(from, to, amount); };
  FaceAnimation result{resample(face.frames, blend<FacePose>)};
  for (const auto& [morph, weights] : face.curves.morphs)
    result.curves.morphs[morph] = resample(weights, mix);
  for (const auto& [name, weights] : face.curves.expressions)
    result.curves.expressions[name] = resample(weights, mix);
  return result;
}

FaceTransfer::FaceTransfer(const FaceTake& take, const Model& source, const Avatar* performer,
                           const Model& target, const Avatar* character)
    : take_(take), source_(source), target_(target), character_(character) {
  for (const Morph& morph : target.morphs) {
    if (!isNumbered(morph)) targetMorphs_.insert(morph.name);
  }
  for (const Model* model : {&source, &target}) {
    for (const Morph& morph : model->morphs) names_.insert({morph.name, nodeName(*model, morph)});
    for (const Expression& expression : model->expressions) names_.insert(expression.name);
  }
  for (const Control& control : take.controls) names_.insert(control.name);
  names_.insert({"blinkLeft", "blinkRight"});
  for (std::size_t control = 0; control < take.controls.size(); ++control) route(control);
  whole_ = posesWithout(std::vector<bool>(routes_.size()), true, false);

  const auto says = [&](const FacePose& part, bool onlyShared) {
    for (std::size_t i = 0; i < routes_.size(); ++i) {
      if (means(take.controls[i], part) && (routes_[i].isShared || !onlyShared)) return true;
    }
    return false;
  };
  turnsEyes_ = take.looksByBones
                   ? source.eyeRanges != target.eyeRanges
                   : !take.looks.empty() || (says(allLooks(), false) && !says(allLooks(), true));
  // On a rig whose visemes leave the jaw to its bone, a still bone is the animator's choice.
  const bool keepsJaw = performer != nullptr && performer->face.turnsJaw() && says(allOpenings(), true);
  turnsJaw_ = take.jaw.empty() && !keepsJaw && says(allOpenings(), false);
}

void FaceTransfer::route(std::size_t control) {
  const Control& from = take_.controls[control];
  Route& route = routes_.emplace_back(Route{take_.isMirrored ? mirroredName(from.name, names_) : from.name});
  const bool isExpression = from.morph < 0;
  // Without its counterpart, a name that has a side can only be mirrored by its meaning.
  const auto isLopsided = [](const FacePose& face) { return face.shapes != mirrored(face).shapes; };
  if (take_.isMirrored && route.name == from.name && from.meaning && isLopsided(*from.meaning))
    route.name = "";
  if (from.isRepeat || route.name.empty()) return;

  auto found = std::ranges::find(target_.expressions, route.name, &Expression::name);
  if (found == target_.expressions.end()) {
    found = std::ranges::find_if(
        target_.expressions, [&](const Expression& each) { return sameIgnoringCase(each.name, route.name); });
  }
  const bool hasNamesake = found != target_.expressions.end() && (isExpression || !from.meaning);
  route.isShared = targetMorphs_.contains(route.name) && !(isExpression && hasNamesake);
  if (means(from, allLooks()) && isExpression) return;  // A VRMA has lookAt for these.
  if (hasNamesake) {
    route.expression = found->name;
    if (!route.isShared) route.bound = static_cast<int>(found - target_.expressions.begin());
  } else if (isExpression && (!from.meaning || character_ == nullptr || !character_->face.hasExpressions())) {
    route.expression = route.name;
  }
}

std::vector<FacePose> FaceTransfer::posesWithout(const std::vector<bool>& kept, bool withJaw,
                                                 bool asVowels) const {
  std::vector<FacePose> faces(take_.frameCount);
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    const Control& control = take_.controls[i];
    withJaw = withJaw && !means(control, allOpenings());
    if (kept[i] || control.isRepeat || !control.meaning || control.rest >= 1) continue;
    if (!take_.looks.empty() && means(control, allLooks())) continue;
    for (std::size_t frame = 0; frame < faces.size(); ++frame) {
      const float weight = saturate((control.weights[frame] - control.rest) / (1 - control.rest));
      faces[frame] = weightedSum(Term{1.0F, faces[frame]}, Term{weight, *control.meaning});
    }
  }
  for (std::size_t frame = 0; frame < faces.size(); ++frame) {
    FacePose& face = faces[frame];
    if (withJaw && !take_.jaw.empty()) face.shapes[kJawOpen] = take_.jaw[frame];
    for (const Side side : kSides) {
      if (!take_.looks.empty()) addLook(side, take_.looks[frame][side], face);
    }
    clampShapes(face);
    if (asVowels) face = inVowels(face);
  }
  markSpeech(faces, static_cast<float>(take_.fps));
  return faces;
}

/// The first morph of the source's mesh that has the very same morphs, or -1.
int FaceTransfer::twinOf(std::span<const Morph> mesh) const {
  if (std::ranges::none_of(take_.controls, [](const Control& each) { return each.morph >= 0; })) return -1;
  // The morphs of a mesh for one side go to another mesh.
  const auto crosses = [&](const Morph& morph) {
    return std::ranges::count(mesh, mirroredName(morph.name, names_), &Morph::name) == 0;
  };
  if (take_.isMirrored && std::ranges::any_of(mesh, crosses)) return -1;
  const std::string own = nodeName(target_, mesh[0]);
  const std::string wanted = take_.isMirrored ? mirroredName(own, names_) : own;
  int twin = -1, best = 0;
  forEachMesh(source_, [&](int first, int count) {
    if (!std::ranges::equal(std::span(source_.morphs).subspan(first, count), mesh, {}, &Morph::name,
                            &Morph::name))
      return;
    const auto isOnIt = [&](const Control& each) {
      return each.morph >= first && each.morph < first + count;
    };
    const Morph& theirs = source_.morphs[first];
    if (theirs.node == kNoNode) return;  // A figure that was added to the source, which no clip moves.
    const int likeness =
        nodeName(source_, theirs) == wanted
            ? 2 + int{theirs.node == mesh[0].node}
            : int{best == 0 && !isNumbered(theirs) && std::ranges::any_of(take_.controls, isOnIt)};
    if (likeness <= best) return;
    best = likeness;
    twin = first;
  });
  return twin;
}

void FaceTransfer::add(int morph, std::size_t frame, float weight, FaceCurves& curves) const {
  if (weight == 0) return;
  const float rest = target_.morphs[morph].rest;
  const auto [curve, isNew] = curves.morphs.try_emplace(morph, take_.frameCount, rest);
  if (isNew) kWeightLimit.check(curves.morphs.size() * take_.frameCount, {source_.file});
  float& sum = curve->second[frame];
  sum = std::min(sum + weight, std::max(sum, 1.0F));
}

void FaceTransfer::addMesh(int first, int count, FaceCurves& curves) const {
  const std::span<const Morph> mesh = std::span(target_.morphs).subspan(first, count);
  const int twin = twinOf(mesh);
  std::vector<bool> kept(routes_.size(), twin >= 0);
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    const Control& control = take_.controls[i];
    kept[i] = kept[i] || routes_[i].bound >= 0;
    if (twin >= 0 ? control.morph < twin || control.morph >= twin + count : !routes_[i].isShared) continue;
    auto namesake = std::ranges::find(mesh, routes_[i].name, &Morph::name);
    if (twin >= 0 && routes_[i].name == control.name) namesake = mesh.begin() + (control.morph - twin);
    kept[i] = namesake != mesh.end();
    if (kept[i]) curves.morphs.try_emplace(first + namesake->target, control.weights);
  }
  kWeightLimit.check(curves.morphs.size() * take_.frameCount, {source_.file});
  if (character_ == nullptr) return;

  const FaceRig& rig = character_->face;
  const auto isOnMesh = [&](const FaceChannel& each) {
    return each.morph >= first && each.morph < first + count;
  };
  if (std::ranges::none_of(rig.channels(), isOnMesh) || (twin >= 0 && std::ranges::count(kept, false) == 0))
    return;
  // The mannequin's figure is not skinned to a jaw.
  const bool isFigure = std::ranges::any_of(target_.meshes, [&](const Mesh& each) {
    return each.node == kNoNode && each.firstMorph == first && !each.targets.empty();
  });
  const std::vector<FacePose> faces =
      posesWithout(kept, isFigure || !character_->rig.bones().has(kJaw), rig.morphsNeedVowels());
  std::vector<float> weights(rig.channels().size());
  for (std::size_t frame = 0; frame < faces.size(); ++frame) {
    rig.weigh(faces[frame], weights);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (const FaceChannel& channel = rig.channels()[i]; isOnMesh(channel))
        add(channel.morph, frame, weights[i] - channel.rest, curves);
    }
  }
}

/// What a VRM runtime would make of the expressions that are kept.
void FaceTransfer::addBinds(FaceCurves& curves) const {
  ExpressionRules rules(target_);
  std::vector<std::pair<const Control*, const Expression*>> bound;
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    if (routes_[i].bound < 0) continue;
    bound.emplace_back(&take_.controls[i], &target_.expressions[routes_[i].bound]);
    rules.add(*bound.back().second);
  }
  std::vector<float> weights(bound.size());
  for (std::size_t frame = 0; frame < take_.frameCount; ++frame) {
    for (std::size_t i = 0; i < bound.size(); ++i) weights[i] = bound[i].first->weights[frame];
    rules.play(weights);
    for (std::size_t i = 0; i < bound.size(); ++i) {
      for (const auto& [morph, gain] : bound[i].second->binds) add(morph, frame, weights[i] * gain, curves);
    }
  }
}

FaceAnimation FaceTransfer::animation() const {
  FaceAnimation face;
  forEachMesh(target_, [&](int first, int count) { addMesh(first, count, face.curves); });
  addBinds(face.curves);
  std::vector<bool> kept(routes_.size());
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    kept[i] = !routes_[i].expression.empty();
    if (kept[i]) face.curves.expressions.try_emplace(routes_[i].expression, take_.controls[i].weights);
  }
  // Without expressions of its own, it gets VRM's presets.
  const bool hasOwn = character_ != nullptr && character_->face.hasExpressions();
  face.frames = posesWithout(kept, true, !hasOwn || character_->face.expressionsNeedVowels());
  return face;
}

void FaceTransfer::moveBones(std::size_t frame, HumanPose& pose) const {
  if (turnsEyes_) character_->face.turnEyes(whole_[frame], pose);
  if (turnsJaw_) character_->face.turnJaw(whole_[frame], pose);
}

std::vector<std::string> FaceTransfer::unplaced() const {
  std::set<int> twinned;
  forEachMesh(target_, [&](int first, int count) {
    twinned.insert(twinOf(std::span(target_.morphs).subspan(first, count)));
  });
  std::set<std::string> names;
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    const Control& control = take_.controls[i];
    const bool isTwinned =
        control.morph >= 0 && twinned.contains(control.morph - source_.morphs[control.morph].target);
    if (!control.meaning && !routes_[i].isShared && routes_[i].expression.empty() && !isTwinned)
      names.insert(control.name);
  }
  return {names.begin(), names.end()};
}

}  // namespace gestura::impl::inline body
