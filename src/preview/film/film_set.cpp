#include "preview/film/film_set.hpp"

#include "preview/render/render.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

/// With room for flesh and clothes round the joints.
Bounds filledOut(const Whereabouts& actor) {
  return {actor.whole().low - 0.08F * actor.height, actor.whole().high + 0.08F * actor.height};
}

bool isInView(const Bounds& box, const Camera& camera, const Canvas& canvas) {
  Bounds seen;
  int behind = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point = camera.project(box.corner(corner));
    behind += std::isnan(point.x) ? 1 : 0;
    seen.include(point);
  }
  const Rect area = canvas.covering(seen.low, seen.high);
  return behind == 0 ? area.width > 0 && area.height > 0 : behind < 8;
}

/// Soft patches under the hips and under each foot that is near the floor.
void drawFootShadows(Canvas& canvas, const Camera& camera, const Actor& actor, const Pose& pose,
                     float floor) {
  const Rig& rig = actor.avatar->rig;
  const float height = actor.avatar->physique->height();
  const std::vector<Vec3> world = worldPositions(rig.skeleton(), pose);
  const auto shadow = [&](Bone bone, float radius, float darkness, float fadesAt) {
    const Vec3 joint = actor.place.toWorld(world[rig.carrier(bone)]), below(joint.x, floor, joint.z);
    const Vec3 centre = camera.project(below);
    const float across = radius * height * camera.zoom * (1 + centre.z * camera.convergence);
    const float slant = std::abs(glm::normalize(camera.eye() - below).y);
    canvas.smudge(
        centre, {across, across * slant},
        Paint(Vec3(kInk), darkness * easeBetween(fadesAt, fadesAt / 4, (joint.y - floor) / height)));
  };
  shadow(kHips, 0.3F, 0.22F, 3);
  for (const Side side : kSides) {
    for (const Bone bone : {kLeftFoot, kLeftToes}) shadow(onSide(side, bone), 0.08F, 0.3F, 0.16F);
  }
}

}  // namespace

FilmSet::FilmSet(std::vector<Actor> actors, std::optional<Paint> background, const WarningHandler& onWarning)
    : actors_(std::move(actors)),
      blocking_(actors_),
      throughout_(blocking_.during(0, blocking_.duration())),
      background_(background) {
  constexpr int kTextureSide = 1024;
  subjects_.reserve(actors_.size());
  for (const Actor& actor : actors_) {
    const BoneFrame fromScene{actor.place.toLocal(Vec3(0)), glm::conjugate(actor.place.rotation)};
    subjects_.emplace_back(actor.avatar->model, fromScene, onWarning, kTextureSide, actor.colors);
  }
}

/// It fades into the backdrop behind the furthest actor, well below the horizon, which would cross the heads.
void FilmSet::drawFloor(Canvas& canvas, const Camera& camera) const {
  const Vec3 eye = camera.eye(), ahead = unitOr(across(-camera.axes[2], kY), -kZ);
  float furthest = 0, tallest = 0;
  for (const Whereabouts& actor : throughout_) {
    furthest = std::max(furthest, glm::dot(actor.head - eye, ahead));
    tallest = std::max(tallest, actor.height);
  }
  for (int row = 0; row < canvas.height(); ++row) {
    const Vec3 sight =
        camera.focus + camera.axes[1] * ((camera.pixel.y - static_cast<float>(row)) / camera.zoom) - eye;
    if (sight.y >= 0) continue;
    const float distance = glm::dot(sight, ahead) * (blocking_.floor() - eye.y) / sight.y;
    const float share = easeBetween(furthest + 1.6F * tallest, furthest + 0.3F * tallest, distance);
    if (share > 0)
      canvas.fill({0, row, canvas.width(), 1}, Paint(glm::mix(Vec3(kBackdrop), Vec3(kFloor), share), 1));
  }
}

Canvas FilmSet::draw(Seconds time, const Camera& camera, int width, int height) const {
  Canvas canvas(width, height, background_.value_or(kBackdrop));
  if (!background_) drawFloor(canvas, camera);
  std::vector<PosedVertices> vertices(actors_.size());
  std::vector<Drawable> drawables;
  Bounds shadowed;
  for (std::size_t index = 0; index < actors_.size(); ++index) {
    const Actor& actor = actors_[index];
    const Bounds room = filledOut(throughout_[index]);
    if (!isInView(room, camera, canvas)) continue;
    shadowed.include(room);
    const std::size_t frame = actor.frameAt(time);
    Pose pose(actor.motion.nodeCount());
    FacePose face;
    actor.motion.read(frame, pose, &face);
    if (!background_) drawFootShadows(canvas, camera, actor, pose, blocking_.floor());
    vertices[index] = subjects_[index].posed(pose, actor.face.morphWeights(actor.avatar->model, frame, face));
    drawables.push_back({subjects_[index], vertices[index], subjects_[index].triangles()});
  }
  if (!drawables.empty()) renderFrame(canvas, drawables, camera, shadowed);
  return canvas;
}

}  // namespace gestura::impl::inline preview
