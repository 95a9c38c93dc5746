#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "body/model/clip.hpp"
#include "body/model/skeleton.hpp"
#include "body/rig/bone.hpp"
#include "core/diagnostics.hpp"

namespace gestura::impl::inline formats {
struct GltfSource;
}

namespace gestura::impl::inline body {

struct Image {
  std::string mimeType;
  std::string bytes;  ///< Still encoded.
};

struct Material {
  std::string name;
  Vec4 color{0.8F, 0.8F, 0.8F, 1};  ///< Linear RGBA.
  int image = -1;                   ///< The base colour texture.
  float roughness = 0.7F;
  std::optional<float> alphaCutoff;  ///< Set when the surface has holes or is translucent.
};

struct Skin {
  std::vector<int> joints;
  std::vector<Mat4> inverseBind;
};

/// What a blend shape at full weight adds to the vertices that it moves.
struct MorphTarget {
  std::vector<std::uint32_t> vertices;  ///< Ascending.
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< May be empty.

  /// From offsets for every vertex. Either list may be empty.
  static MorphTarget fromOffsets(std::span<const Vec3> positions, std::span<const Vec3> normals);
};

/// One blend shape, which all the meshes on its node share.
struct Morph {
  std::string name;
  int node = kNoNode;  ///< kNoNode on the mannequin's figure.
  int target = 0;      ///< Its place among that node's.
  float rest = 0;
};

/// A VRM expression that changes something, be it only a material.
struct Expression {
  struct Bind {
    int morph = 0;
    float weight = 1;
  };

  /// What it does, while it shows, to the presets of another part: nothing, dims them, or shuts them out.
  enum class Override : std::uint8_t { None, Blend, Block };

  std::string name;  ///< A preset has its name in VRM 1.0.
  std::vector<Bind> binds;
  bool isBinary = false;                ///< A runtime shows it in full above 0.5, and otherwise not at all.
  std::array<Override, 3> overrides{};  ///< Of the mouth, the blink and the look.
};

/// How far a VRM's eyes go for a gaze in one direction.
struct RangeMap {
  float input = 1;   ///< Radians of gaze, beyond which they go no further. Above 0.
  float output = 1;  ///< Radians of an eye bone, or the weight of an expression.

  float apply(float gaze) const { return output * saturate(gaze / input); }
  float undo(float shown) const { return output > 0 ? input * saturate(shown / output) : 0; }
  bool operator==(const RangeMap&) const = default;
};

/// Inner is towards the nose. Expressions take `outer` for both sides.
struct EyeRanges {
  RangeMap inner, outer, down, up;

  bool operator==(const EyeRanges&) const = default;
};

/// Triangles of one material. Each per-vertex list is empty or as long as `positions`.
struct Mesh {
  std::string name;
  int node = kNoNode;  ///< Places the mesh, unless it has a skin.
  int skin = -1;
  int material = -1;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;                             ///< Origin at the image's top left.
  std::vector<Vec4> colors;                          ///< Linear RGBA.
  std::vector<std::array<std::uint16_t, 4>> joints;  ///< Indices into the skin's joints.
  std::vector<Vec4> weights;                         ///< Each sums to 1.
  std::vector<std::uint32_t> indices;                ///< Counter-clockwise.
  std::vector<MorphTarget> targets;
  int firstMorph = 0;  ///< The model's morph that weights the first target. The others follow it.
};

/// The node that plays each role, or kNoNode.
struct BoneMap {
  PerBone<int> nodes;

  BoneMap() { nodes.fill(kNoNode); }
  int& operator[](Bone bone) { return nodes[bone]; }
  int operator[](Bone bone) const { return nodes[bone]; }
  bool has(Bone bone) const { return nodes[bone] != kNoNode; }
};

/// A glTF file as it came, which only the formats layer looks into.

/// The content of a character or motion file. Readers leave it in the file's own units and axes.
struct Model {
  std::string file;    ///< For messages.
  std::string format;  ///< glTF, VRM 0.x, VRM 1.0, VRMA, BVH, SmartBody, FBX, COLLADA or mannequin.
  Skeleton skeleton;
  std::vector<Mesh> meshes;
  std::vector<Skin> skins;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Morph> morphs;  ///< Those of one node stand together, in order.
  std::vector<Expression> expressions;
  bool looksByExpression = false;      ///< A VRM whose eyes do not follow its eye bones.
  std::optional<EyeRanges> eyeRanges;  ///< Of a VRM that says how it looks.
  std::vector<Clip> clips;
  std::optional<BoneMap> declaredBones;  ///< From VRM metadata, which also promises a T-pose at rest.
  std::optional<float> metresPerUnit;    ///< What the file claims, which may be wrong.
  std::shared_ptr<const GltfSource> gltf;
};

/// The clip of that name, or the first if `take` is empty. Throws Error at `where`.
const Clip& findClip(const Model& model, const std::string& take, const Location& where);

/// The matrix that takes each vertex of `mesh` to the world, given each node's `world` matrix.
std::vector<Mat4> vertexMatrices(const Model& model, const Mesh& mesh, std::span<const Mat4> world);

/// Adds the mesh's targets to its `positions` and `normals`, given a `weight` for each of the model's morphs.
void addMorphs(const Mesh& mesh, std::span<const float> weights, std::span<Vec3> positions,
               std::span<Vec3> normals);

/// Scales, turns and then moves the whole model, clips included. A glTF model keeps its nodes as they are
/// and gains a root node, at index 0, that does this; any other has its numbers rewritten.
void placeModel(Model& model, float scale, Quat rotation, Vec3 translation);

}  // namespace gestura::impl::inline body
