#include "formats/model/assimp/assimp_scene.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>

#include <map>

#include "core/diagnostics.hpp"
#include "formats/model/assimp/collada_text.hpp"
#include "formats/model/assimp/fbx_outline.hpp"
#include "formats/model/assimp/fbx_pivots.hpp"
#include "formats/model/assimp/weld.hpp"
#include "formats/model/frame_rate.hpp"
#include "formats/model/influences.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl::inline formats {
namespace {

float linearFromSrgb(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

/// Some versions of assimp join the names of an FBX channel and its shape, which are mostly the same.
std::string morphName(const std::string& name) {
  const std::string half = name.substr(0, name.size() / 2);
  return name == half + "." + half ? half : name;
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, ImportedScene& imported)
      : scene_(scene), model_(imported.model), textures_(imported.textures) {}

  void convert() {
    addNodes();
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials))
      addMaterial(*material);
    for (int node = 0; node < model_.skeleton.size(); ++node) addMeshesOf(node);
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
      addClip(*animation);
  }

 private:
  float checked(double value) const {
    if (!isSane(value)) fail({model_.file}, "the file holds NaN or an infinite number");
    return static_cast<float>(value);
  }

  Vec3 converted(const aiVector3D& v) const { return {checked(v.x), checked(v.y), checked(v.z)}; }

  Quat converted(const aiQuaternion& q) const {
    return glm::normalize(Quat(checked(q.w), checked(q.x), checked(q.y), checked(q.z)));
  }

  Mat4 converted(const aiMatrix4x4& rows) const {
    Mat4 matrix(1);
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 4; ++column) matrix[column][row] = checked(rows[row][column]);
    }
    return matrix;
  }

  int nodeNamed(const aiString& name) const {
    const auto found = nodeOfName_.find(name.C_Str());
    return found == nodeOfName_.end() ? kNoNode : found->second;
  }

  void addNodes() {
    for (std::vector<std::pair<const aiNode*, int>> pending{{scene_.mRootNode, kNoNode}}; !pending.empty();) {
      const auto [source, parent] = pending.back();
      pending.pop_back();
      const int node = model_.skeleton.size();
      sources_.push_back(source);
      // Where a mesh and a joint share a name, bones and channels mean the joint.
      const auto [entry, isNew] = nodeOfName_.emplace(source->mName.C_Str(), node);
      if (!isNew && (entry->second == 0 || sources_[entry->second]->mNumMeshes > 0)) entry->second = node;
      model_.skeleton.nodes.push_back(
          {.name = entry->first, .parent = parent, .rest = toTransform(converted(source->mTransformation))});
      for (unsigned child = source->mNumChildren; child-- > 0;)
        pending.emplace_back(source->mChildren[child], node);
    }
  }

  int textureOf(const aiMaterial& material) {
    aiString reference;
    if (material.GetTexture(aiTextureType_DIFFUSE, 0, &reference) != aiReturn_SUCCESS &&
        material.GetTexture(aiTextureType_BASE_COLOR, 0, &reference) != aiReturn_SUCCESS) {
      return -1;
    }
    const auto [entry, isNew] = textureOfPath_.emplace(reference.C_Str(), textures_.size());
    if (!isNew) return entry->second;
    std::optional<std::string>& bytes = textures_.emplace_back(ImportedScene::Texture{entry->first}).embedded;
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(reference.C_Str())) {
      const bool isEncoded = embedded->mHeight == 0;
      bytes = isEncoded ? std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth) : "";
    }
    return entry->second;
  }

  void addMaterial(const aiMaterial& source) {
    Material material{.name = source.GetName().C_Str(), .image = textureOf(source)};
    if (source.GetTextureCount(aiTextureType_OPACITY) > 0) material.alphaCutoff = 0.5F;
    aiColor3D diffuse;
    if (source.GetTextureCount(aiTextureType_DIFFUSE) == 0 &&  // Under a texture it is often black.
        source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) == aiReturn_SUCCESS) {
      for (int i = 0; i < 3; ++i) material.color[i] = linearFromSrgb(saturate(checked(diffuse[i])));
    }
    model_.materials.push_back(std::move(material));
  }

  /// assimp splits a mesh by material. The parts on one node share a skin.
  void addMeshesOf(int node) {
    constexpr std::size_t kCornersPerVertex = 6;  // Until they are welded.
    Skin skin;
    const std::size_t firstMesh = model_.meshes.size();
    const auto firstMorph = static_cast<int>(model_.morphs.size());
    for (const unsigned index : std::span(sources_[node]->mMeshes, sources_[node]->mNumMeshes)) {
      const aiMesh& source = *scene_.mMeshes[index];
      cornerCount_ += source.mNumVertices;
      kVertexLimit.check(cornerCount_ / kCornersPerVertex, {model_.file});
      kMeshLimit.check(model_.meshes.size() + 1, {model_.file});
      Mesh mesh = convertedMesh(source);
      if (mesh.indices.empty()) continue;
      mesh.node = node;
      if (bind(source, skin, mesh)) mesh.skin = static_cast<int>(model_.skins.size());
      mesh.firstMorph = firstMorph;
      addTargets(source, mesh);
      weld(mesh);
      model_.meshes.push_back(std::move(mesh));
    }
    for (Mesh& mesh : std::span(model_.meshes).subspan(firstMesh))
      mesh.targets.resize(model_.morphs.size() - firstMorph);
    if (!skin.joints.empty()) model_.skins.push_back(std::move(skin));
  }

  /// Each part of a split mesh repeats the blend shapes, as whole positions.
  void addTargets(const aiMesh& source, Mesh& mesh) {
    for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
      const auto target = static_cast<int>(mesh.targets.size());
      if (mesh.firstMorph + target == static_cast<int>(model_.morphs.size()))
        model_.morphs.push_back({morphName(shape->mName.C_Str()), mesh.node, target});
      std::vector<Vec3> offsets(
          shape->HasPositions() && shape->mNumVertices == source.mNumVertices ? source.mNumVertices : 0);
      for (std::size_t i = 0; i < offsets.size(); ++i)
        offsets[i] = converted(shape->mVertices[i]) - mesh.positions[i];
      mesh.targets.push_back(MorphTarget::fromOffsets(offsets, {}));
    }
  }

  Mesh convertedMesh(const aiMesh& source) const {
    Mesh mesh{.name = source.mName.C_Str()};
    if (source.mMaterialIndex < scene_.mNumMaterials) mesh.material = static_cast<int>(source.mMaterialIndex);
    for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
      mesh.positions.push_back(converted(source.mVertices[vertex]));
      if (source.HasNormals()) {
        const aiVector3D& normal = source.mNormals[vertex];  // NaN on lines and points.
        mesh.normals.push_back(isSane(normal.Length()) ? unitOr(converted(normal), kY) : kY);
      }
      if (source.HasTextureCoords(0)) {
        const aiVector3D& uv = source.mTextureCoords[0][vertex];
        mesh.uvs.emplace_back(checked(uv.x), 1 - checked(uv.y));
      }
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= source.mNumVertices) {
      fail({model_.file}, fmt::format("mesh \"{}\" uses a vertex that it does not have", mesh.name));
    }
    return mesh;
  }

  /// False if no joint moves the mesh.
  bool bind(const aiMesh& source, Skin& skin, Mesh& mesh) const {
    std::vector<Influences> vertices(source.mNumVertices);
    bool isBound = false;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const int node = nodeNamed(bone->mName);
      if (node == kNoNode) continue;
      isBound = true;
      const auto joint = static_cast<std::size_t>(std::ranges::find(skin.joints, node) - skin.joints.begin());
      if (joint == skin.joints.size()) {
        skin.joints.push_back(node);
        skin.inverseBind.push_back(converted(bone->mOffsetMatrix));
      }
      if (bone->mWeights == nullptr) continue;
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId >= vertices.size()) continue;
        vertices[weight.mVertexId].add(static_cast<std::uint16_t>(joint), checked(weight.mWeight));
      }
    }
    if (!isBound) return false;
    for (const Influences& vertex : vertices) vertex.appendTo(mesh);
    return true;
  }

  template <typename Key, typename Value>
  void fillCurve(Curve<Value>& curve, const Key* keys, unsigned count, double ticksPerSecond) const {
    for (const Key& key : std::span(keys, count)) {
      const float time = checked(key.mTime / ticksPerSecond);
      if (!curve.times.empty() && time < curve.times.back()) continue;
      curve.times.push_back(time);
      curve.values.push_back(converted(key.mValue));
    }
  }

  /// Each key has the weights of only some of the morphs. An FBX channel is named "node*geometry".
  void addMorphTracks(const aiMeshMorphAnim& channel, double ticksPerSecond, Clip& clip) const {
    const std::string name = channel.mName.C_Str();
    const auto first = std::ranges::find_if(model_.morphs, [&](const Morph& morph) {
      return model_.skeleton.nodes[morph.node].name == name.substr(0, name.rfind('*'));
    });
    if (first == model_.morphs.end()) return;
    const auto count = std::ranges::count(model_.morphs, first->node, &Morph::node);
    std::map<int, Curve<float>> curves;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
      const float time = checked(key.mTime / ticksPerSecond);
      for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
        if (key.mValues[i] >= count) continue;
        Curve<float>& curve = curves[static_cast<int>(first - model_.morphs.begin() + key.mValues[i])];
        if (!curve.times.empty() && time < curve.times.back()) continue;
        curve.times.push_back(time);
        curve.values.push_back(checked(key.mWeights[i]));
      }
    }
    for (auto& [morph, weight] : curves) clip.face.morphs.push_back({morph, std::move(weight)});
  }

  void addClip(const aiAnimation& source) {
    constexpr double kDefaultTicksPerSecond = 25;
    const double ticks = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : kDefaultTicksPerSecond;
    Clip clip{.name = source.mName.C_Str()};
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
      NodeTrack track{.node = nodeNamed(channel->mNodeName)};
      if (track.node == kNoNode) continue;
      fillCurve(track.translation, channel->mPositionKeys, channel->mNumPositionKeys, ticks);
      fillCurve(track.rotation, channel->mRotationKeys, channel->mNumRotationKeys, ticks);
      fillCurve(track.scale, channel->mScalingKeys, channel->mNumScalingKeys, ticks);
      clip.tracks.push_back(std::move(track));
    }
    for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels))
      addMorphTracks(*channel, ticks, clip);
    if (clip.tracks.empty() && clip.face.morphs.empty()) return;
    fitClipToKeys(clip);
    kTimeLimit.check(clip.duration, {model_.file}, "the motion");
    if (clip.name.empty()) clip.name = fmt::format("animation_{}", model_.clips.size());
    model_.clips.push_back(std::move(clip));
  }

  const aiScene& scene_;
  Model& model_;
  std::vector<ImportedScene::Texture>& textures_;
  std::vector<const aiNode*> sources_;  ///< One for each of the skeleton's nodes.
  std::map<std::string, int> nodeOfName_;
  std::map<std::string, int> textureOfPath_;
  std::size_t cornerCount_ = 0;
};

std::optional<float> fbxUnit(const aiScene& scene) {
  if (scene.mMetaData == nullptr) return std::nullopt;
  float centimetres = 0;
  scene.mMetaData->Get("UnitScaleFactor", centimetres);
  return centimetres > 0 && isSane(centimetres) ? std::optional(centimetres / 100) : std::nullopt;
}

bool animatesPivots(const aiScene& scene) {
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
      if (std::string_view(channel->mNodeName.C_Str()).find(kPivotMark) != std::string_view::npos)
        return true;
    }
  }
  return false;
}

/// The scene lives until `importer` reads another.
const aiScene& importScene(Assimp::Importer& importer, std::string_view bytes, const Model& model,
                           bool splitPivots) {
  const bool isFbx = model.format == "FBX";
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, splitPivots);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  const aiScene* scene =
      importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate, isFbx ? "fbx" : "dae");
  if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
  fail({model.file}, fmt::format("malformed or truncated {}: {}", model.format, importer.GetErrorString()));
}

}  // namespace

ImportedScene importWithAssimp(std::string_view bytes, const std::string& file, const std::string& format) {
  ImportedScene imported{{.file = file, .format = format}};
  Model& model = imported.model;
  const bool isFbx = format == "FBX";
  std::string tidied;
  if (isFbx) {
    checkFbxOutline(bytes, file);
  } else {
    bytes = tidied = tidyCollada(bytes, file);
  }

  Assimp::Importer importer;
  const aiScene& scene = importScene(importer, bytes, model, false);
  SceneConverter(scene, imported).convert();
  model.metresPerUnit = isFbx ? fbxUnit(scene) : 1.0F;  // assimp scales COLLADA's root node to metres.
  if (isFbx && animatesPivots(scene)) {
    // assimp animates its helper nodes even when it leaves them out of the scene.
    ImportedScene split{{.file = file}};
    SceneConverter(importScene(importer, bytes, model, true), split).convert();
    model.clips = foldPivots(split.model, model.skeleton);
  }
  return imported;
}

}  // namespace gestura::impl::inline formats
