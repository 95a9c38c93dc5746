#include "body/face_rig.hpp"

#include <map>

#include "body/face_spellings.hpp"

namespace gestura::impl {
namespace {

constexpr float kWidestJaw = 20 * kDegree;
constexpr float kJawSwing = 6 * kDegree;

/// A morph or an expression: how far it moves each morph, or each expression, by index.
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
      for (const std::string& key : spelling.keys) {
        if (has(key)) add(effect, byKey_.at(key).second, spelling.gain);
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
};

Routes ownRoutes(const Controls& controls, bool hasEyeBones) {
  Routes routes;
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    if (hasEyeBones && shape >= kEyeLookDownLeft && shape <= kEyeLookUpRight) continue;
    routes.shapes[shape] = controls.best(spellingsOf(static_cast<FaceShape>(shape)));
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    routes.visemes[viseme] = controls.best(spellingsOf(static_cast<Viseme>(viseme)));
  return routes;
}

/// Makes missing visemes from shapes or vowels, and missing mouth shapes from vowels.
void fillGaps(Routes& routes) {
  auto& shapes = routes.shapes;
  const bool roundsLips = !shapes[kMouthFunnel].empty() || !shapes[kMouthPucker].empty();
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

/// For each morph or expression, how much each number of a FacePose adds to it.
using Gains = std::map<int, FacePose>;

void addGains(const Controls& controls, bool hasEyeBones, Gains& gains) {
  Routes routes = ownRoutes(controls, hasEyeBones);
  fillGaps(routes);
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    for (const auto& [index, gain] : routes.shapes[shape]) gains[index].shapes[shape] = gain;
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    for (const auto& [index, gain] : routes.visemes[viseme]) gains[index].visemes[viseme] = gain;
  }
}

/// By node. Each chooses for itself, since teeth or lashes often have fewer morphs than the skin.
std::map<int, Controls> meshControls(const Model& model) {
  std::map<int, Controls> byNode;
  for (const Expression& expression : model.expressions) {
    std::map<int, Effect> effects;
    for (const auto& [morph, weight] : expression.binds) effects[model.morphs[morph].node][morph] += weight;
    for (const auto& [node, effect] : effects) byNode[node].offer(expression.name, effect);
  }
  for (int morph = 0; morph < static_cast<int>(model.morphs.size()); ++morph)
    byNode[model.morphs[morph].node].offer(model.morphs[morph].name, {{morph, 1.0F}});
  return byNode;
}

}  // namespace

FaceRig::FaceRig(const Model& model, const BoneMap& bones) {
  const bool hasEyeBones = bones.has(kLeftEye) && bones.has(kRightEye) && !model.looksByExpression;
  bool lipsOnly = false;  // Character Creator's visemes leave the jaw to its bone.
  Gains morphs;
  for (const auto& [node, controls] : meshControls(model)) {
    addGains(controls, hasEyeBones, morphs);
    lipsOnly = lipsOnly || controls.has("vexplosive");
  }
  for (const auto& [index, gains] : morphs)
    addChannel({model.morphs[index].name, index, model.morphs[index].rest}, gains);

  Controls controls;
  for (int index = 0; index < static_cast<int>(model.expressions.size()); ++index)
    controls.offer(model.expressions[index].name, {{index, 1.0F}});
  Gains expressions;
  if (!model.expressions.empty()) addGains(controls, hasEyeBones, expressions);
  for (const auto& [index, gains] : expressions) addChannel({model.expressions[index].name}, gains);

  turnsJaw_ = bones.has(kJaw) && (lipsOnly || !shows(symmetricFace({{kJawOpen}})));
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    jawOpenings_[viseme] = visemeInShapes(static_cast<Viseme>(viseme)).shapes[kJawOpen];
}

void FaceRig::addChannel(FaceChannel channel, const FacePose& gains) {
  const auto numbers = std::bit_cast<Channels<FacePose>>(gains);
  for (int input = 0; input < static_cast<int>(numbers.size()); ++input) {
    if (numbers[input] == 0) continue;
    links_.push_back({input, static_cast<int>(channels_.size()), numbers[input]});
    channel.parts = channel.parts |
                    (input < kFaceShapeCount ? partsOf(static_cast<FaceShape>(input)) : Mask{.mouth = true});
  }
  channels_.push_back(std::move(channel));
}

void FaceRig::weigh(const FacePose& face, std::span<float> weights) const {
  const auto numbers = std::bit_cast<Channels<FacePose>>(face);
  std::fill_n(weights.begin(), channels_.size(), 0.0F);
  for (const Link& link : links_) weights[link.channel] += numbers[link.input] * link.gain;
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

bool FaceRig::shows(const FacePose& face) const {
  const auto numbers = std::bit_cast<Channels<FacePose>>(face);
  HumanPose pose;
  turnJaw(face, pose);
  return pose.rotation[kJaw] != kNoRotation ||
         std::ranges::any_of(links_, [&](const Link& link) { return numbers[link.input] > 0; });
}

}  // namespace gestura::impl
