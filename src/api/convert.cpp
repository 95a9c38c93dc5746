#include "api/convert.hpp"

#include <fmt/core.h>

#include <utility>

#include "api/access.hpp"
#include "body/face/face_bones.hpp"
#include "body/face/face_transfer.hpp"
#include "body/model/motion_limits.hpp"
#include "body/retarget/same_skeleton.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/script/style_text.hpp"
#include "gesture/style/styled_motion.hpp"

namespace gestura::impl {
namespace {

Style styleOf(const ConvertOptions& options) {
  return applied({}, parseStyle(options.effort, options.shape, {}));
}

bool changesMotion(const ConvertOptions& options) {
  return options.character || options.mirror || styleOf(options) != Style{};
}

/// A head alone, or a VRMA with nothing but expressions.
bool isOnlyAFace(const Model& model) {
  const auto hasFace = [](const Clip& clip) {
    return !clip.face.morphs.empty() || !clip.face.expressions.empty() || !clip.face.gaze.times.empty();
  };
  constexpr std::size_t kJointsOfABody = 15;
  const auto mayBeABody = [](const Skin& skin) { return skin.joints.size() >= kJointsOfABody; };
  return std::ranges::any_of(model.clips, hasFace) && !model.declaredBones &&
         std::ranges::none_of(model.skins, mayBeABody);
}

/// A skeleton need not be a humanoid to change its format, or to lend its face to a character.
Footage openSource(const std::filesystem::path& file, const ConvertOptions& options) {
  Model model = readModel(file, {options.source.skeleton, options.source.onWarning});
  const MappingOverride corrections = readMappingFor(file, options.source.mapping);
  try {
    return footageOn(std::make_shared<const Avatar>(makeAvatar(model, {corrections, false})));
  } catch (const Error& error) {
    const bool lendsFace = options.character && isOnlyAFace(model);
    if ((changesMotion(options) && !lendsFace) || !corrections.file.empty()) throw;
    if (lendsFace) warn(options.source.onWarning, {model.file}, "it has no humanoid, so only the face moves");
    placeModel(model, model.metresPerUnit.value_or(1), kNoRotation, Vec3(0));
    return {.model = std::make_shared<const Model>(std::move(model)), .whyNoAvatar = error.what()};
  }
}

/// False, with nothing added, unless the character has the performer's skeleton.
bool addCopiedFrames(const Avatar& performer, const Clip& clip, const FaceTransfer& face,
                     const ConvertOptions& options, const Avatar& character, BakedMotion& baked) {
  const Rig& rig = character.rig;
  std::optional<std::vector<Pose>> poses =
      copyMotion(performer, clip, character, options.fps, options.mirror);
  if (!poses) return false;
  Pose withFace(rig.tPose().size());
  for (std::size_t frame = 0; frame < poses->size(); ++frame) {
    Pose& pose = baked.frames.emplace_back(std::move((*poses)[frame]));
    HumanPose human = rig.read(pose);
    face.moveBones(frame, human);
    rig.apply(human, withFace);
    for (const Bone bone : {kJaw, kLeftEye, kRightEye}) {
      if (rig.bones().has(bone)) pose[rig.bones()[bone]].rotation = withFace[rig.bones()[bone]].rotation;
    }
  }
  return true;
}

/// Gives when each frame that it adds is due, if a style has changed that.
std::vector<Seconds> addRetargetedFrames(const Footage& source, const Clip& clip, const FaceTransfer& face,
                                         const ConvertOptions& options, const Avatar& character,
                                         BakedMotion& baked) {
  BodyMotion moved{.fps = static_cast<float>(options.fps)};
  if (source.avatar && styleOf(options) == Style{} &&
      addCopiedFrames(*source.avatar, clip, face, options, character, baked))
    return {};
  std::vector<Seconds> times;
  std::optional<FaceBones> faceBones;
  if (source.avatar) {
    const HumanMotion motion = readMotion(*source.avatar, clip, moved.fps);
    moved = retarget(options.mirror ? mirrored(motion) : motion, *character.physique);
    if (const Style style = styleOf(options); style != Style{})
      times = styleMotion(moved, *character.physique, style);
    faceBones.emplace(source.avatar->rig, clip, character.rig, options.mirror);
  } else {
    moved.poses.assign(frameCount(clip.duration, moved.fps),
                       character.rig.read(character.model.skeleton.restPose()));
  }
  for (std::size_t frame = 0; frame < moved.poses.size(); ++frame) {
    face.moveBones(frame, moved.poses[frame]);
    Pose& pose = baked.frames.emplace_back(character.model.skeleton.nodes.size());
    character.rig.apply(moved.poses[frame], pose);
    if (faceBones) faceBones->apply(static_cast<float>(baked.timeOf(frame)), pose);
  }
  return times;
}

/// Plays its frames at `times`, and samples them at its own rate. Gives each new frame's place among the old.
std::vector<double> retime(std::span<const Seconds> times, const Skeleton& skeleton, BakedMotion& baked) {
  const BakedMotion old{.fps = 1, .frames = std::exchange(baked.frames, {})};
  std::vector<double> places(checkedFrameCount(times.back(), baked.fps, skeleton));
  for (std::size_t frame = 0, before = 0; frame < places.size(); ++frame) {
    const Seconds time = baked.timeOf(frame);
    while (before + 2 < times.size() && times[before + 1] <= time) ++before;
    places[frame] =
        static_cast<double>(before) + (time - times[before]) / (times[before + 1] - times[before]);
    baked.frames.push_back(old.poseAt(places[frame]));
  }
  return places;
}

void warnOfUnplaced(std::vector<std::string> names, const Model& source, const WarningHandler& handler) {
  if (names.empty()) return;
  const std::size_t count = names.size();
  names.resize(std::min<std::size_t>(count, 5));
  warn(handler, {source.file},
       fmt::format("the character has nothing to show {} of its moving morphs with: {}{}", count,
                   joined(names), count > names.size() ? " and others" : ""));
}

}  // namespace

Footage convertFootage(const std::filesystem::path& motion, const ConvertOptions& options) {
  const Footage source = openSource(motion, options);
  const Model& model = *source.model;
  const bool retargets = changesMotion(options);
  const bool restOnly = model.clips.empty() && options.take.empty() && !retargets;
  const Clip clip = restOnly ? Clip{} : findClip(model, options.take, {model.file});
  Footage footage = options.character ? footageOn(Access::avatar(*options.character)) : source;
  checkedFrameCount(clip.duration, options.fps, footage.model->skeleton);
  checkBakedLength(clip.duration, options.fps, model.skeleton, model.file);

  const auto fps = static_cast<float>(options.fps);
  const FaceTake take =
      readFace(model, source.avatar.get(), clip, retargets ? double{fps} : options.fps, options.mirror);
  const FaceTransfer transfer(take, model, source.avatar.get(), *footage.model, footage.avatar.get());
  BakedMotion baked{.fps = options.fps};
  std::vector<Seconds> times;
  if (retargets) {
    times = addRetargetedFrames(source, clip, transfer, options, *footage.avatar, baked);
  } else {
    baked = bakeClip(model.skeleton, clip, options.fps);
  }
  const std::vector<double> places =
      times.size() > 1 ? retime(times, footage.model->skeleton, baked) : std::vector<double>();
  std::vector<FacePose> faces;
  if (!take.isStill()) {
    FaceAnimation face = transfer.animation();
    if (!places.empty()) face = resampled(face, places);
    faces = std::move(face.frames);
    footage.faceCurves = std::move(face.curves);
    warnOfUnplaced(transfer.unplaced(), model, options.source.onWarning);
  }
  footage.motion = {std::move(baked), std::move(faces)};
  footage.motion.name = clip.name.empty() ? toUtf8(motion.stem()) : clip.name;
  footage.plan.duration = footage.motion.duration();
  return footage;
}

}  // namespace gestura::impl
