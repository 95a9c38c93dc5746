#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/model/gltf/reading.hpp"

namespace gestura::impl::gltf {
namespace {

/// glTF has no place for them. Exporters agree on `extras`: of the mesh, or in early UniVRM of a primitive.
Field targetNames(const Field& mesh, const Field& primitive) {
  const auto namesIn = [](const Field& extras) {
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

/// Binds target `index` of each node in the file that `holds` accepts. Exporters leave binds to morphs that
/// are gone, which players pass over.
template <typename Holds>
void addBinds(const Model& model, const Field& index, float weight, Holds holds, Expression& expression) {
  const float target = index.numberOr(-1);
  for (int morph = 0; morph < static_cast<int>(model.morphs.size()); ++morph) {
    const Morph& candidate = model.morphs[morph];
    if (static_cast<float>(candidate.target) == target && holds(model.skeleton.nodes[candidate.node].source))
      expression.binds.push_back({morph, saturate(weight)});
  }
}

void readVrm0(const Field& root, const Field& vrm, Model& model) {
  for (const Field& group : vrm["blendShapeMaster"]["blendShapeGroups"].items()) {
    const std::string_view preset = presetName(group["presetName"].textOr());
    Expression expression{std::string(preset.empty() ? group["name"].textOr() : preset)};
    for (const Field& bind : group["binds"].items()) {
      const auto holds = [&](int node) {
        return root["nodes"].at(node)["mesh"].numberOr(0) == bind["mesh"].numberOr(-1);
      };
      addBinds(model, bind["index"], bind["weight"].numberOr(100) / 100, holds, expression);
    }
    if (!expression.binds.empty() || group["materialValues"].size() > 0)
      model.expressions.push_back(std::move(expression));
  }
  model.looksByExpression = vrm["firstPerson"]["lookAtTypeName"].textOr() == "BlendShape";
}

void readVrm1(const Field& vrm, Model& model) {
  for (const Field& group : {vrm["expressions"]["preset"], vrm["expressions"]["custom"]}) {
    for (const std::string& name : group.keys()) {
      const Field source = group[name];
      Expression expression{name};
      for (const Field& bind : source["morphTargetBinds"].items()) {
        const auto holds = [&](int node) { return static_cast<float>(node) == bind["node"].numberOr(-1); };
        addBinds(model, bind["index"], bind["weight"].numberOr(1), holds, expression);
      }
      if (expression.binds.size() + source["materialColorBinds"].size() +
              source["textureTransformBinds"].size() >
          0)
        model.expressions.push_back(std::move(expression));
    }
  }
  model.looksByExpression = vrm["lookAt"]["type"].textOr() == "expression";
}

}  // namespace

void readMorphs(Reading& reading, int node, Model& model) {
  const Field holder = reading.root["nodes"].at(model.skeleton.nodes[node].source);
  const Field mesh = holder["mesh"].lookUp(reading.root["meshes"]);
  std::size_t count = 0;
  for (const Field& primitive : mesh["primitives"].items())
    count = std::max(count, primitive["targets"].size());
  if (count == 0) return;
  const Field names = targetNames(mesh, mesh["primitives"].at(0));
  const Field weights = holder["weights"] ? holder["weights"] : mesh["weights"];
  for (std::size_t target = 0; target < count; ++target) {
    const bool isNamed = target < names.size() && names.at(target).isText();
    const Morph& morph = model.morphs.emplace_back(
        Morph{.name = isNamed ? std::string(names.at(target).textOr()) : fmt::format("morph_{}", target),
              .node = node,
              .target = static_cast<int>(target),
              .rest = target < weights.size() ? weights.at(target).numberOr(0) : 0});
    reading.binary.spend(mesh, sizeof morph + morph.name.size());
  }
}

void readExpressions(Reading& reading, Model& model) {
  const Field extensions = reading.root["extensions"];
  if (extensions["VRMC_vrm"]) {
    readVrm1(extensions["VRMC_vrm"], model);
  } else if (extensions["VRM"]) {
    readVrm0(reading.root, extensions["VRM"], model);
  }
}

}  // namespace gestura::impl::gltf
