#include "api/footage.hpp"

#include <fmt/core.h>

#include "api/additive.hpp"
#include "api/cast/spoken_lines.hpp"
#include "api/output_formats.hpp"
#include "api/soundtrack.hpp"
#include "api/staging.hpp"
#include "core/text.hpp"
#include "formats/clip/clip_extras.hpp"
#include "formats/clip/face_tables.hpp"
#include "formats/file.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/reports.hpp"
#include "formats/user_text.hpp"
#include "preview/contact_sheet.hpp"
#include "preview/footing.hpp"
#include "preview/player.hpp"

namespace gestura::impl {
namespace {

/// Points that coincide share a picture.
SheetStrip stripOf(const Outcome& outcome) {
  SheetStrip strip{
      .peak = {outcome.sync[kStroke], outcome.lexeme.empty() ? outcome.animation : outcome.lexeme}};
  std::vector<std::string> words{outcome.id, outcome.lexeme, outcome.type,
                                 outcome.hand ? std::string(handsName(*outcome.hand)) : ""};
  if (!sameIgnoringCase(outcome.animation, outcome.lexeme)) words.push_back(outcome.animation);
  std::erase(words, "");
  strip.title = joined(words, "   ");
  for (const SyncPoint point : kSyncPoints) {
    if (strip.moments.empty() || outcome.sync[point] - strip.moments.back().time > 0.005) {
      strip.moments.push_back({outcome.sync[point], std::string(kSyncNames[point])});
    } else if (point <= kStroke) {
      strip.moments.back().label = kSyncNames[point];
    }
  }
  return strip;
}

std::vector<SheetStrip> stripsOf(const Footage& footage) {
  std::vector<const Outcome*> played;
  for (const auto& [id, outcome] : footage.plan.outcomes) {
    if (outcome.status == Status::Played && outcome.kind != Outcome::Kind::Posture)
      played.push_back(&outcome);
  }
  std::ranges::stable_sort(played, {}, [](const Outcome* outcome) { return outcome->sync[kStroke]; });
  std::vector<SheetStrip> strips;
  strips.reserve(played.size());
  for (const Outcome* outcome : played) strips.push_back(stripOf(*outcome));
  if (!strips.empty()) return strips;

  SheetStrip whole{footage.motion.name};
  const int steps = footage.motion.size() > 1 ? 6 : 0;
  for (int step = 0; step <= steps; ++step)
    whole.moments.push_back({footage.motion.duration() * step / 6, ""});
  return {whole};
}

void putAtRest(const std::vector<bool>& nodes, const Skeleton& skeleton, std::span<Transform> pose) {
  for (std::size_t node = 0; node < pose.size(); ++node) {
    if (nodes[node]) pose[node] = skeleton.nodes[node].rest;
  }
}

/// For a writer that reads it `passes` times over, on one thread.
Reel watched(const Reel& motion, std::size_t passes, const ProgressHandler& onProgress) {
  if (!onProgress) return motion;
  return motion.changed([onProgress, all = passes * motion.size(), read = std::make_shared<std::size_t>()](
                            std::size_t /*frame*/, std::span<Transform> /*nodes*/, FacePose* /*face*/) {
    ++*read;
    if (*read == all || (*read % 1024 == 0 && *read < all))
      onProgress(static_cast<double>(*read) / static_cast<double>(all));
  });
}

std::vector<int> jointsOfFootage(const Footage& footage) {
  return jointNodes(*footage.model, footage.avatar ? footage.avatar->rig.bones() : BoneMap());
}

/// A GLB, a VRMA or a BVH.
void writeClip(const Sink& sink, const Footage& footage, std::string_view extension,
               const SaveOptions& options) {
  const Model& model = *footage.model;
  FaceMotion face = faceMotionOf(footage);
  const bool isVrma = extension == ".vrma";
  Reel motion = watched(isVrma ? footage.motion : maskedMotion(footage),
                        extension == ".bvh" || (isVrma && face.moves()) ? 2 : 1, options.onProgress);
  if (!options.name.empty()) motion.name = options.name;
  if (extension == ".bvh") return writeBvh(sink, model.skeleton, motion, jointsOfFootage(footage));
  const Json extras = clipExtras(footage.plan, motion.duration(), footage.mask, footage.base.has_value());
  const GlbOptions chosen{options.animationOnly, options.compact, extras.is_null() ? nullptr : &extras};
  if (!isVrma) return writeGlb(sink, model, motion, chosen, face);
  face.frames = &motion;
  writeVrma(sink, model, humanoidOf(footage, extension).rig, motion, face, chosen);
}

}  // namespace

SaveOptions namedAfter(const std::filesystem::path& file, SaveOptions options) {
  if (options.name.empty()) options.name = toUtf8(file.stem());
  return options;
}

std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton, double most) {
  if (!(fps >= 1 && fps <= 1000))
    throw Error(fmt::format("the frame rate is {} and must be from 1 to 1000", fps));
  checkBakedLength(duration, fps, skeleton, "", most);
  return frameCount(duration, fps);
}

Footage footageOn(const std::shared_ptr<const Avatar>& avatar, Reel motion) {
  return {.model = {avatar, &avatar->model}, .avatar = avatar, .motion = std::move(motion)};
}

Reel reelOf(const std::shared_ptr<const Avatar>& avatar, std::vector<HumanPose> poses, std::string name,
            double fps) {
  const std::size_t frames = poses.size();
  return {std::move(name),
          fps,
          frames,
          avatar->model.skeleton.nodes.size(),
          false,
          [avatar, poses = std::move(poses)](std::size_t frame, std::span<Transform> nodes,
                                             FacePose* /*face*/) { avatar->rig.apply(poses[frame], nodes); }};
}

const Avatar& humanoidOf(const Footage& footage, std::string_view output) {
  if (!footage.avatar)
    throw Error(fmt::format("{} ({} output needs a humanoid)", footage.whyNoAvatar, output));
  return *footage.avatar;
}

FaceMotion faceMotionOf(const Footage& footage) {
  return {footage.avatar ? &footage.avatar->face : nullptr, &footage.motion, footage.mask,
          footage.faceCurves ? &*footage.faceCurves : nullptr};
}

Reel maskedMotion(const Footage& footage) {
  if (!footage.avatar || footage.mask == Mask()) return footage.motion;
  return footage.motion.changed(
      [masked = maskedNodes(footage.avatar->rig, footage.mask), model = footage.model](
          std::size_t /*frame*/, std::span<Transform> nodes, FacePose* /*face*/) {
        putAtRest(masked, model->skeleton, nodes);
      });
}

void maskedPose(const Footage& footage, std::size_t frame, std::span<Transform> pose, std::span<float> face) {
  FacePose shown;
  footage.motion.read(frame, pose, face.empty() ? nullptr : &shown);
  if (!footage.avatar) return;
  if (footage.mask != Mask())
    putAtRest(maskedNodes(footage.avatar->rig, footage.mask), footage.model->skeleton, pose);
  if (!face.empty()) faceMotionOf(footage).weigh(frame, shown, face);
}

void writeFootage(const Sink& sink, const Footage& footage, const std::filesystem::path& file,
                  const SaveOptions& options) {
  const std::string_view extension = outputFormatOf(file).extension;
  if (extension == ".wav") {
    if (footage.soundtrack.empty())
      fail({toUtf8(file)}, "there is no sound to write, since nothing is spoken aloud");
    return writeSoundtrack(sink, footage.soundtrack, footage.motion.duration());
  }
  if (outputFormatOf(file).content == OutputFormat::Subtitles)
    return sink(subtitleFile(subtitlesOf(footage.plan), file));
  if (extension == ".glb" || extension == ".vrma" || extension == ".bvh") {
    if (footage.base) return writeClip(sink, overRestPose(footage), extension, options);
    return writeClip(sink, footage, extension, options);
  }
  const Model& model = *footage.model;
  const FaceMotion face = faceMotionOf(footage);
  const Reel motion = watched(maskedMotion(footage), 1, extension == ".png" ? nullptr : options.onProgress);
  if (extension == ".csv") return writeCsv(sink, model.skeleton, motion, jointsOfFootage(footage));
  if (extension == ".tsv")
    return writeMouthCues(sink, motion, footage.mask, spokenSpan(footage.plan).has_value());
  const Avatar& avatar = humanoidOf(footage, extension);
  if (extension == ".arkit.csv") return writeArkitCsv(sink, avatar.rig, motion, footage.mask);
  if (extension == ".png")
    return sink(contactSheetPng(model, avatar.rig, motion, stripsOf(footage),
                                {face, options.onProgress, options.onWarning}));
  writePlayer(sink, {legible(motion.name),
                     [&](const Sink& glb) { writeGlb(glb, model, motion, {.compact = true}, face); },
                     planJson(footage.plan), footing(avatar.rig, motion), avatar.physique->height(),
                     avatar.rig.body().joint[kNeck].y, playerSound(footage.soundtrack, motion.duration()),
                     stagingJson(stagingOf(options), subtitlesOf(footage.plan))});
}

std::string encodeFootage(const Footage& footage, const std::filesystem::path& file,
                          const SaveOptions& options) {
  return bytesFrom([&](const Sink& sink) { writeFootage(sink, footage, file, options); });
}

}  // namespace gestura::impl
