#pragma once

#include <array>
#include <functional>

#include "body/mannequin/solid.hpp"
#include "body/model/model.hpp"
#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

enum Finish : std::uint8_t { kMaple, kWalnut, kIvory, kEbony, kInlay, kRosewood, kFinishCount };

Material materialOf(Finish finish);

/// The bones that move one vertex.
class Binding {
 public:
  explicit Binding(Bone bone) : bones_{bone} {}

  /// Hands `share` of the vertex to `bone`. A fifth bone displaces the weakest.
  Binding& blendTo(Bone bone, float share);

  void appendTo(Mesh& mesh) const;

 private:
  std::array<std::uint16_t, 4> bones_;
  Vec4 weights_{1, 0, 0, 0};
};

/// The mannequin's surface, in engine space around a body's T-pose.
struct Figure {
  /// One for each finish. Their `joints` are Bones.
  std::array<Mesh, kFinishCount> meshes;

  /// The same for the head, where each mesh has a target for each of `morphs`.
  std::array<Mesh, kFinishCount> face;
  std::vector<std::string> morphs;

  /// A linear colour that multiplies the finish, from a vertex's normal.
  using Tint = std::function<Vec3(Vec3 normal)>;

  void add(const Solid& solid, Finish finish, Bone bone, const Tint& tint = {});
  void add(const Solid& solid, Finish finish, const std::function<Binding(Vec3)>& bindingAt,
           const Tint& tint = {});

  /// Left for right, before there is a face.
  void mirror();
};

Figure figureFor(const Body& body);

}  // namespace gestura::impl::inline body
