#include "api/footage.hpp"

#include <fmt/core.h>

#include "api/output_formats.hpp"
#include "api/soundtrack.hpp"
#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/reports.hpp"
#include "formats/sound/wav_writer.hpp"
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
  const int steps = footage.motion.frames.size() > 1 ? 6 : 0;
  for (int step = 0; step <= steps; ++step)
    whole.moments.push_back({footage.motion.duration() * step / 6, ""});
  return {whole};
}

void putAtRest(const std::vector<bool>& nodes, const Skeleton& skeleton, std::span<Transform> pose) {
  for (std::size_t node = 0; node < pose.size(); ++node) {
    if (nodes[node]) pose[node] = skeleton.nodes[node].rest;
  }
}

}  // namespace

std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton) {
  if (!(fps >= 1 && fps <= 1000))
    throw Error(fmt::format("the frame rate is {} and must be from 1 to 1000", fps));
  checkBakedLength(duration, fps, skeleton, "");
  return frameCount(duration, fps);
}

Footage footageOn(const std::shared_ptr<const Avatar>& avatar, std::string name, double fps) {
  return {
      .model = {avatar, &avatar->model}, .avatar = avatar, .motion = {.name = std::move(name), .fps = fps}};
}

Pose& addFrame(Footage& footage) {
  return footage.motion.frames.emplace_back(footage.model->skeleton.nodes.size());
}

const Avatar& humanoidOf(const Footage& footage, std::string_view output) {
  if (!footage.avatar)
    throw Error(fmt::format("{} ({} output needs a humanoid)", footage.whyNoAvatar, output));
  return *footage.avatar;
}

FaceMotion faceMotionOf(const Footage& footage) {
  return {footage.avatar ? &footage.avatar->face : nullptr, footage.faces, footage.mask,
          footage.faceCurves ? &*footage.faceCurves : nullptr};
}

std::optional<BakedMotion> maskedMotion(const Footage& footage) {
  if (!footage.avatar || footage.mask == Mask()) return std::nullopt;
  const std::vector<bool> masked = maskedNodes(footage.avatar->rig, footage.mask);
  BakedMotion motion = footage.motion;
  for (Pose& pose : motion.frames) putAtRest(masked, footage.model->skeleton, pose);
  return motion;
}

void maskedPose(const Footage& footage, std::size_t frame, std::span<Transform> pose, std::span<float> face) {
  std::ranges::copy(footage.motion.frames[frame], pose.begin());
  if (!footage.avatar) return;
  if (footage.mask != Mask())
    putAtRest(maskedNodes(footage.avatar->rig, footage.mask), footage.model->skeleton, pose);
  if (!face.empty()) faceMotionOf(footage).weigh(frame, face);
}

std::string encodeFootage(const Footage& footage, const std::filesystem::path& file,
                          const SaveOptions& options) {
  const std::string_view extension = outputFormatOf(file).extension;
  if (extension == ".wav") {
    if (footage.soundtrack.empty())
      fail({toUtf8(file)}, "there is no sound to write, since nothing is spoken aloud");
    return wavBytes(mixSoundtrack(footage));
  }
  const Model& model = *footage.model;
  const FaceMotion face = faceMotionOf(footage);
  if (extension == ".vrma") return vrmaBytes(model, humanoidOf(footage, extension).rig, footage.motion, face);

  const std::optional<BakedMotion> masked = maskedMotion(footage);
  const BakedMotion& motion = masked ? *masked : footage.motion;
  if (extension == ".glb") return glbBytes(model, motion, options.animationOnly, face);
  if (extension == ".bvh" || extension == ".csv") {
    const std::vector<int> joints =
        jointNodes(model, footage.avatar ? footage.avatar->rig.bones() : BoneMap());
    return extension == ".bvh" ? bvhText(model.skeleton, motion, joints)
                               : csvText(model.skeleton, motion, joints);
  }
  const Avatar& avatar = humanoidOf(footage, extension);
  if (extension == ".png")
    return contactSheetPng(model, avatar.rig, motion, stripsOf(footage),
                           {face, options.onProgress, options.onWarning});
  return playerHtml({legible(motion.name), glbBytes(model, motion, false, face), planJson(footage.plan),
                     footing(avatar.rig, motion), avatar.physique->height(), avatar.rig.body().joint[kNeck].y,
                     footage.soundtrack.empty() ? "" : wavBytes(mixSoundtrack(footage))});
}

}  // namespace gestura::impl
