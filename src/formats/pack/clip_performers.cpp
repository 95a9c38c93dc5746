#include "formats/pack/clip_performers.hpp"

#include "body/mannequin/mannequin.hpp"
#include "body/rig/bind_avatar.hpp"
#include "body/rig/fit_physique.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/pack/read_pack.hpp"

namespace gestura::impl::inline formats {
namespace {

/// But for rounding.
bool haveOneBuild(const Body& a, const Body& b) {
  const auto near = [](Vec3 p, Vec3 q) { return glm::distance(p, q) < 1e-5F; };
  const auto allNear = [&](const auto& p, const auto& q) { return std::ranges::equal(p, q, near); };
  return a.present == b.present && allNear(a.joint, b.joint) && allNear(a.toeTip, b.toeTip) &&
         near(a.headTop, b.headTop) && std::ranges::equal(a.fingertip, b.fingertip, allNear);
}

}  // namespace

std::shared_ptr<const Avatar> ClipPerformers::of(const std::filesystem::path& file,
                                                 const std::filesystem::path& skeleton,
                                                 const std::filesystem::path& mapping) {
  std::shared_ptr<const Avatar>& performer =
      performers_[{file.lexically_normal(), skeleton.lexically_normal(), mapping.lexically_normal()}];
  if (performer) return performer;
  Avatar avatar =
      bindAvatar(readModel(file, {skeleton.empty() ? skeletonBeside(file) : skeleton, warnings_, files_}),
                 {.corrections = readMappingFor(file, mapping, files_)});
  avatar.physique = physiqueOf(avatar);
  Model& model = avatar.model;
  model = {.file = model.file, .skeleton = std::move(model.skeleton), .clips = std::move(model.clips)};
  return performer = std::make_shared<const Avatar>(std::move(avatar));
}

/// Empty unless there is exactly one, which leaves the reader to say so.
std::filesystem::path ClipPerformers::skeletonBeside(const std::filesystem::path& file) {
  if (!files_.isOnDisk() || extensionOf(file) != ".skm") return {};
  const auto [known, isNew] = skeletons_.try_emplace(file.parent_path());
  if (isNew) {
    const std::vector<std::filesystem::path> found = filesBeside(file, ".sk");
    if (found.size() == 1) known->second = found.front();
  }
  return known->second;
}

/// Making a figure to measure takes far longer than reading a clip.
std::shared_ptr<const Physique> ClipPerformers::physiqueOf(Avatar& avatar) {
  constexpr std::size_t kRemembered = 16;
  if (!avatar.model.meshes.empty())
    return std::make_shared<const Physique>(fitPhysique(avatar.model, avatar.rig, avatar.face));
  for (const std::shared_ptr<const Physique>& figure : figures_) {
    if (!haveOneBuild(figure->body, avatar.rig.body())) continue;
    const auto physique = std::make_shared<Physique>(*figure);
    physique->body = avatar.rig.body();
    return physique;
  }
  if (figures_.size() == kRemembered) figures_.erase(figures_.begin());
  addFigure(avatar.model, avatar.rig);
  return figures_.emplace_back(
      std::make_shared<const Physique>(fitPhysique(avatar.model, avatar.rig, avatar.face)));
}

}  // namespace gestura::impl::inline formats
