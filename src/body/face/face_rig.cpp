#include "body/face/face_rig.hpp"

#include <set>

#include "body/face/face_spellings.hpp"
#include "body/ik/bearing.hpp"

namespace gestura::impl::inline body {
namespace {

constexpr float kJawSwing = 6 * kDegree;

/// No spelling of a shape or a viseme has more than four keys.
constexpr std::size_t kMostExpressions = 4 * std::size_t{+kFaceShapeCount + kVisemeCount};

/// How far each control moves: a morph by its index, and an expression by ~index.
using Effect = std::map<int, float>;

void add(Effect& sum, const Effect& effect, float gain) {
  if (gain == 0) return;
  for (const auto& [index, weight] : effect) sum[index] += weight * gain;
}

/// The morphs and expressions that move one mesh, by the keys of their names.
class Controls {
 public:
  /// Of those that share a key, the one with the shortest prefix counts, and then the first.
  void offer(std::string_view name, const Effect& effect) {
    const std::vector<std::string> keys = nameKeys(name);
    for (std::size_t dropped = 0; dropped < keys.size(); ++dropped) {
      const auto [entry, isNew] = byKey_.try_emplace(keys[dropped], dropped, effect);
      if (!isNew && dropped < entry->second.first) entry->second = {dropped, effect};
    }
  }

  bool has(const std::string& key) const { return byKey_.contains(key); }

  /// Empty if there is none.
  Effect best(const std::vector<Spelling>& spellings) const {
    Effect effect;
    for (const Spelling& spelling : spellings) {
      const bool isBlend = !spelling.shares.empty();
      if (isBlend && !std::ranges::all_of(spelling.keys, [&](const std::string& key) { return has(key); }))
        continue;
      for (std::size_t i = 0; i < spelling.keys.size(); ++i) {
        if (has(spelling.keys[i]))
          add(effect, byKey_.at(spelling.keys[i]).second, spelling.gain * (isBlend ? spelling.shares[i] : 1));
      }
      if (!effect.empty()) break;
    }
    return effect;
  }

 private:
  std::map<std::string, std::pair<std::size_t, Effect>> byKey_;
};

/// Consonants for a mouth that has only VRM's five vowels. Closed lips are the face at rest.
struct VowelMix {
  Viseme consonant;
  Viseme vowel;
  float weight;
};
constexpr auto kVowelMixes = std::to_array<VowelMix>({{Viseme::FF, Viseme::I, 0.2F},
                                                      {Viseme::TH, Viseme::E, 0.4F},
                                                      {Viseme::DD, Viseme::I, 0.3F},
                                                      {Viseme::DD, Viseme::Aa, 0.15F},
                                                      {Viseme::Kk, Viseme::E, 0.3F},
                                                      {Viseme::Kk, Viseme::Aa, 0.2F},
                                                      {Viseme::CH, Viseme::I, 0.35F},
                                                      {Viseme::CH, Viseme::U, 0.4F},
                                                      {Viseme::SS, Viseme::I, 0.55F},
                                                      {Viseme::Nn, Viseme::I, 0.2F},
                                                      {Viseme::Nn, Viseme::Aa, 0.15F},
                                                      {Viseme::RR, Viseme::U, 0.5F},
                                                      {Viseme::RR, Viseme::E, 0.15F}});

/// What each shape and viseme does on one mesh.
struct Routes {
  std::array<Effect, kFaceShapeCount> shapes;
  std::array<Effect, kVisemeCount> visemes;

  Effect& operator[](Viseme viseme) { return visemes[static_cast<int>(viseme)]; }
  bool roundsLips() const { return !shapes[kMouthFunnel].empty() || !shapes[kMouthPucker].empty(); }
};

Routes ownRoutes(const Controls& controls, bool looksByShapes) {
  Routes routes;
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    if (isLook(shape) && !looksByShapes) continue;
    routes.shapes[shape] = controls.best(spellingsOf(static_cast<FaceShape>(shape)));
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    routes.visemes[viseme] = controls.best(spellingsOf(static_cast<Viseme>(viseme)));
  return routes;
}

/// Makes missing visemes from shapes or vowels, and missing mouth shapes from vowels.
void fillGaps(Routes& routes) {
  auto& shapes = routes.shapes;
  const bool roundsLips = routes.roundsLips();
  const bool byVowels = !(roundsLips && !shapes[kJawOpen].empty()) && !routes[Viseme::I].empty();
  if (shapes[kJawOpen].empty()) add(shapes[kJawOpen], routes[Viseme::Aa], 1.25F);
  for (int index = 0; index < kVisemeCount; ++index) {
    const auto viseme = static_cast<Viseme>(index);
    if (!routes[viseme].empty()) continue;
    if (byVowels && viseme < Viseme::Aa) {
      for (const VowelMix& mix : kVowelMixes) {
        if (mix.consonant == viseme) add(routes[viseme], routes[mix.vowel], mix.weight);
      }
      continue;
    }
    const FacePose parts = visemeInShapes(viseme);
    for (int shape = 0; shape < kFaceShapeCount; ++shape)
      add(routes[viseme], shapes[shape], parts.shapes[shape]);
  }
  if (roundsLips) return;
  add(shapes[kMouthFunnel], routes[Viseme::O], 0.6F);
  add(shapes[kMouthPucker], routes[Viseme::U], 1);
}

/// What moves the morphs of one mesh, or a VRM runtime.
struct Wiring {
  std::map<int, FacePose> morphs;
  std::map<int, FacePose> expressions;
  bool roundsLips = false;
  bool hasVowels = false;
  bool lipsOnly = false;  ///< Character Creator's visemes leave the jaw to its bone.
};

Wiring wire(const Model& model, const std::set<int>& expressions, std::span<const int> morphs,
            bool hasEyeBones) {
  Controls controls;
  for (const int index : expressions) controls.offer(model.expressions[index].name, {{~index, 1.0F}});
  for (const int index : morphs) controls.offer(model.morphs[index].name, {{index, 1.0F}});
  const bool looksByPresets = looksByRangeMaps(model);
  Routes routes = ownRoutes(controls, !hasEyeBones && !looksByPresets);
  Wiring wiring{.roundsLips = routes.roundsLips(),
                .hasVowels = !routes[Viseme::O].empty(),
                .lipsOnly = controls.has("vexplosive")};
  fillGaps(routes);
  const auto gainsOf = [&](int control) -> FacePose& {
    return control < 0 ? wiring.expressions[~control] : wiring.morphs[control];
  };
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    for (const auto& [control, gain] : routes.shapes[shape]) gainsOf(control).shapes[shape] = gain;
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    for (const auto& [control, gain] : routes.visemes[viseme]) gainsOf(control).visemes[viseme] = gain;
  }
  for (const std::string_view preset : kLookPresets) {
    const auto isIt = [&](int index) { return model.expressions[index].name == preset; };
    if (const auto found = std::ranges::find_if(expressions, isIt);
        looksByPresets && found != expressions.end())
      wiring.expressions[*found] = meaningOf(preset).value_or(FacePose());
  }
  return wiring;
}

/// By node. Each chooses for itself, since teeth or lashes often have fewer morphs than the skin.
std::map<int, Wiring> wireMeshes(const Model& model, bool hasEyeBones) {
  std::map<int, std::set<int>> expressions;
  std::set<int> binary, gradual;
  for (int index = 0; index < std::ssize(model.expressions); ++index) {
    for (const auto& [morph, weight] : model.expressions[index].binds) {
      expressions[model.morphs[morph].node].insert(index);
      (model.expressions[index].isBinary ? binary : gradual).insert(morph);
    }
  }
  std::map<int, std::vector<int>> morphs;
  for (int morph = 0; morph < std::ssize(model.morphs); ++morph) {
    std::vector<int>& offered = morphs[model.morphs[morph].node];
    // One that only binary expressions move was not made to be seen half way.
    if (!binary.contains(morph) || gradual.contains(morph)) offered.push_back(morph);
  }
  std::map<int, Wiring> byNode;
  for (const auto& [node, offered] : morphs)
    byNode[node] = wire(model, expressions[node], offered, hasEyeBones);
  return byNode;
}

}  // namespace

FaceRig::FaceRig(const Model& model, const BoneMap& bones) {
  const bool hasEyeBones = bones.has(kLeftEye) && bones.has(kRightEye) && !model.looksByExpression;
  if (model.eyeRanges && (bones.has(kLeftEye) || bones.has(kRightEye))) {
    constexpr RangeMap kStill{.output = 0};
    eyeRanges_ = model.looksByExpression ? EyeRanges{kStill, kStill, kStill, kStill} : model.eyeRanges;
  }
  Wiring all;
  std::map<int, Gains> expressionsByNode;
  for (auto& [node, wiring] : wireMeshes(model, hasEyeBones)) {
    all.morphs.merge(wiring.morphs);
    if (!wiring.expressions.empty()) expressionsByNode[node] = std::move(wiring.expressions);
    all.roundsLips = all.roundsLips || wiring.roundsLips;
    all.hasVowels = all.hasVowels || wiring.hasVowels;
    all.lipsOnly = all.lipsOnly || wiring.lipsOnly;
  }
  morphsNeedVowels_ = all.hasVowels && !all.roundsLips;
  addMorphChannels(model, all.morphs, expressionsByNode);

  if (!model.expressions.empty()) {
    std::set<int> every;
    for (int index = 0; index < std::ssize(model.expressions); ++index) every.insert(index);
    const Wiring runtime = wire(model, every, {}, hasEyeBones);
    expressionsNeedVowels_ = runtime.hasVowels && !runtime.roundsLips;
    Mixer& mixer = addMixer(model, runtime.expressions);
    for (int slot = 0; const auto& [index, gains] : runtime.expressions)
      mixer.outputs.push_back({slot++, addChannel({model.expressions[index].name}, gains)});
  }

  turnsJaw_ = bones.has(kJaw) && (all.lipsOnly || !shows(symmetricFace({{kJawOpen}})));
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    jawOpenings_[viseme] = visemeInShapes(static_cast<Viseme>(viseme)).shapes[kJawOpen];
}

void FaceRig::link(const FacePose& gains, int to, std::vector<Link>& links) {
  const auto numbers = std::bit_cast<Channels<FacePose>>(gains);
  for (int from = 0; from < std::ssize(numbers); ++from) {
    if (numbers[from] != 0) links.push_back({from, to, numbers[from]});
  }
}

void FaceRig::addMorphChannels(const Model& model, const Gains& morphs,
                               const std::map<int, Gains>& expressionsByNode) {
  Gains moved = morphs;
  for (const auto& [node, expressions] : expressionsByNode) {
    Mixer& mixer = addMixer(model, expressions);
    mixer.movesMorphs = true;
    for (int slot = 0; const auto& [index, gains] : expressions) {
      for (const auto& [morph, weight] : model.expressions[index].binds) {
        if (model.morphs[morph].node != node || weight == 0) continue;
        mixer.outputs.push_back({slot, morph, weight});
        moved[morph] = weightedSum(Term{1.0F, moved[morph]}, Term{weight, gains});
      }
      ++slot;
    }
  }
  std::map<int, int> channelOf;
  for (const auto& [morph, gains] : moved)
    channelOf[morph] = addChannel({model.morphs[morph].name, morph, model.morphs[morph].rest}, gains);
  for (const auto& [morph, gains] : morphs) link(gains, channelOf[morph], links_);
  for (Mixer& mixer : mixers_) {
    for (Link& output : mixer.outputs) output.to = channelOf[output.to];
  }
}

FaceRig::Mixer& FaceRig::addMixer(const Model& model, const Gains& expressions) {
  Mixer& mixer = mixers_.emplace_back(Mixer{ExpressionRules(model)});
  for (const auto& [index, gains] : expressions) {
    link(gains, static_cast<int>(mixer.rules.size()), mixer.inputs);
    mixer.rules.add(model.expressions[index]);
  }
  return mixer;
}

int FaceRig::addChannel(FaceChannel channel, const FacePose& gains) {
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    if (gains.shapes[shape] != 0) channel.parts = channel.parts | partsOf(static_cast<FaceShape>(shape));
  }
  if (std::ranges::max(gains.visemes) > 0) channel.parts.mouth = true;
  shown_ = weightedSum(Term{1.0F, shown_}, Term{1.0F, gains});
  channels_.push_back(std::move(channel));
  return static_cast<int>(channels_.size()) - 1;
}

void FaceRig::weigh(const FacePose& face, std::span<float> weights) const {
  const auto numbers = std::bit_cast<Channels<FacePose>>(face);
  std::fill_n(weights.begin(), channels_.size(), 0.0F);
  for (const Link& link : links_) weights[link.to] += numbers[link.from] * link.gain;
  for (const Mixer& mixer : mixers_) {
    std::array<float, kMostExpressions> room{};
    const std::span<float> expressions = std::span(room).first(mixer.rules.size());
    for (const Link& link : mixer.inputs) expressions[link.to] += numbers[link.from] * link.gain;
    mixer.rules.adapt(face, expressions);
    if (mixer.movesMorphs) mixer.rules.play(expressions);
    for (const Link& link : mixer.outputs) weights[link.to] += expressions[link.from] * link.gain;
  }
  for (std::size_t i = 0; i < channels_.size(); ++i)
    weights[i] = channels_[i].rest + (1 - channels_[i].rest) * saturate(weights[i]);
}

void FaceRig::turnJaw(const FacePose& face, HumanPose& pose) const {
  if (!turnsJaw_) return;
  float opening = face.shapes[kJawOpen] - face.shapes[kMouthClose];
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    opening += face.visemes[viseme] * jawOpenings_[viseme];
  const float swing = face.shapes[kJawLeft] - face.shapes[kJawRight];
  pose.rotation[kJaw] = fromRotationVector({kWidestJaw * saturate(opening), kJawSwing * swing, 0});
}

void FaceRig::turnEyes(const FacePose& face, HumanPose& pose) const {
  for (const Side side : kSides) {
    // A VRM's eyes share one line of sight.
    pose.rotation[onSide(side, kLeftEye)] = turnTo(
        eyeRanges_ ? throughRanges(*eyeRanges_, side, gazeOf(face), &RangeMap::apply) : lookOf(side, face));
  }
}

void FaceRig::moveBones(const FacePose& face, HumanPose& pose) const {
  turnJaw(face, pose);
  if (eyeRanges_) turnEyes(face, pose);
}

bool FaceRig::shows(const FacePose& face) const {
  HumanPose pose;
  turnJaw(face, pose);
  return pose.rotation[kJaw] != kNoRotation || overlap(face, shown_);
}

}  // namespace gestura::impl::inline body
