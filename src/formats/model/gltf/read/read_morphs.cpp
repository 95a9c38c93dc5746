#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/model/gltf/read/reading.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// glTF has no place for them. Exporters agree on `extras`: of the mesh, or in early UniVRM of a primitive.
JsonField targetNames(const JsonField& mesh, const JsonField& primitive) {
  const auto namesIn = [](const JsonField& extras) {
    return extras.isObject() && extras["targetNames"].isList();
  };
  if (namesIn(mesh["extras"])) return mesh["extras"]["targetNames"];
  return namesIn(primitive["extras"]) ? primitive["extras"]["targetNames"] : mesh["targetNames"];
}

/// As VRM 1.0 names the presets of 0.x.
std::string_view presetName(std::string_view preset) {
  const std::map<std::string_view, std::string_view> names{{"a", "aa"},
                                                           {"e", "ee"},
                                                           {"i", "ih"},
                                                           {"o", "oh"},
                                                           {"u", "ou"},
                                                           {"blink", "blink"},
                                                           {"blink_l", "blinkLeft"},
                                                           {"blink_r", "blinkRight"},
                                                           {"joy", "happy"},
                                                           {"angry", "angry"},
                                                           {"sorrow", "sad"},
                                                           {"fun", "relaxed"},
                                                           {"lookup", "lookUp"},
                                                           {"lookdown", "lookDown"},
                                                           {"lookleft", "lookLeft"},
                                                           {"lookright", "lookRight"}};
  const auto found = names.find(lowered(preset));
  return found == names.end() ? "" : found->second;
}

/// The model's morphs, by the index in the file of what holds them, and then by their target.
class MorphIndex {
 public:
  /// VRM 0.x names the mesh, and 1.0 its node.
  MorphIndex(Reading& reading, const Model& model, const char* holder)
      : binary_(reading.binary), holder_(holder) {
    for (int index = 0; index < std::ssize(model.morphs); ++index) {
      const Morph& morph = model.morphs[index];
      const int node = model.skeleton.nodes[morph.node].source;
      const auto id =
          holder_ == "mesh" ? reading.root["nodes"].at(node)["mesh"].whole() : static_cast<std::size_t>(node);
      morphs_[{static_cast<float>(id), static_cast<float>(morph.target)}].push_back(index);
    }
  }

  /// Exporters leave binds to morphs that are gone, which players pass over.
  void addBinds(const JsonField& bind, float weight, Expression& expression) const {
    const auto found = morphs_.find({bind[holder_].numberOr(-1), bind["index"].numberOr(-1)});
    if (found == morphs_.end()) return;
    constexpr std::size_t kBytesOfABind = 256;  // Once the face has made its tables of it.
    binary_.spend(bind, found->second.size() * kBytesOfABind);
    for (const int morph : found->second) expression.binds.push_back({morph, saturate(weight)});
  }

 private:
  BinaryReader& binary_;
  std::string_view holder_;
  std::map<std::pair<float, float>, std::vector<int>> morphs_;
};

/// `names` are those of the four maps, and of their input and output. The defaults are those of VRM's
/// runtimes.
EyeRanges readEyeRanges(const JsonField& lookAt, const std::array<std::string_view, 6>& names,
                        bool byExpression) {
  const auto read = [&](std::size_t index) {
    const JsonField map = lookAt[names[index]];
    const float output = std::max(map[names[5]].numberOr(byExpression ? 1 : 10), 0.0F);
    return RangeMap{std::max(map[names[4]].numberOr(90), 0.01F) * kDegree,
                    byExpression ? output : output * kDegree};
  };
  return {read(0), read(1), read(2), read(3)};
}

Expression::Override readOverride(const JsonField& field) {
  using enum Expression::Override;
  return field.textOr() == "block" ? Block : field.textOr() == "blend" ? Blend : None;
}

void readVrm0(const MorphIndex& morphs, const JsonField& vrm, Model& model) {
  const JsonField groups = vrm["blendShapeMaster"]["blendShapeGroups"];
  kExpressionLimit.check(groups.size(), {model.file});
  for (const JsonField& group : groups.items()) {
    const std::string_view preset = presetName(group["presetName"].textOr());
    Expression expression{std::string(preset.empty() ? group["name"].textOr() : preset)};
    expression.isBinary = group["isBinary"].flagOr();
    for (const JsonField& bind : group["binds"].items())
      morphs.addBinds(bind, bind["weight"].numberOr(100) / 100, expression);
    if (!expression.binds.empty() || group["materialValues"].size() > 0)
      model.expressions.push_back(std::move(expression));
  }
  const JsonField lookAt = vrm["firstPerson"];
  if (!lookAt) return;
  model.looksByExpression = lookAt["lookAtTypeName"].textOr() == "BlendShape";
  model.eyeRanges = readEyeRanges(lookAt,
                                  {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown",
                                   "lookAtVerticalUp", "xRange", "yRange"},
                                  model.looksByExpression);
}

void readVrm1(const MorphIndex& morphs, const JsonField& vrm, Model& model) {
  for (const JsonField& group : {vrm["expressions"]["preset"], vrm["expressions"]["custom"]}) {
    const std::vector<std::string> names = group.keys();
    kExpressionLimit.check(names.size(), {model.file});
    for (const std::string& name : names) {
      const JsonField source = group[name];
      Expression expression{
          .name = name,
          .isBinary = source["isBinary"].flagOr(),
          .overrides = {readOverride(source["overrideMouth"]), readOverride(source["overrideBlink"]),
                        readOverride(source["overrideLookAt"])}};
      for (const JsonField& bind : source["morphTargetBinds"].items())
        morphs.addBinds(bind, bind["weight"].numberOr(1), expression);
      if (expression.binds.size() + source["materialColorBinds"].size() +
              source["textureTransformBinds"].size() >
          0)
        model.expressions.push_back(std::move(expression));
    }
  }
  const JsonField lookAt = vrm["lookAt"];
  if (!lookAt) return;
  model.looksByExpression = lookAt["type"].textOr() == "expression";
  model.eyeRanges =
      readEyeRanges(lookAt,
                    {"rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown",
                     "rangeMapVerticalUp", "inputMaxValue", "outputScale"},
                    model.looksByExpression);
}

}  // namespace

void readMorphs(Reading& reading, int node, Model& model) {
  const JsonField holder = reading.root["nodes"].at(model.skeleton.nodes[node].source);
  const JsonField mesh = holder["mesh"].lookUp(reading.root["meshes"]);
  std::size_t count = 0;
  for (const JsonField& primitive : mesh["primitives"].items())
    count = std::max(count, primitive["targets"].size());
  if (count == 0) return;
  kMorphLimit.check(model.morphs.size() + count, {model.file});
  const JsonField names = targetNames(mesh, mesh["primitives"].at(0));
  const JsonField weights = holder["weights"] ? holder["weights"] : mesh["weights"];
  for (std::size_t target = 0; target < count; ++target) {
    const bool isNamed = target < names.size() && names.at(target).isText();
    const Morph& morph = model.morphs.emplace_back(
        Morph{.name = isNamed ? std::string(names.at(target).textOr()) : fmt::format("morph_{}", target),
              .node = node,
              .target = static_cast<int>(target),
              .rest = target < weights.size() ? weights.at(target).numberOr(0) : 0});
    reading.binary.spend(mesh, morph.name.size());
  }
}

void readExpressions(Reading& reading, Model& model) {
  const JsonField extensions = reading.root["extensions"];
  if (extensions["VRMC_vrm"]) {
    readVrm1({reading, model, "node"}, extensions["VRMC_vrm"], model);
  } else if (extensions["VRM"]) {
    readVrm0({reading, model, "mesh"}, extensions["VRM"], model);
  }
}

}  // namespace gestura::impl::inline formats::gltf
