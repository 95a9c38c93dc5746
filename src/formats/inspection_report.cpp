#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "body/face/face_spellings.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/reports.hpp"
#include "formats/rounding.hpp"
#include "formats/user_text.hpp"
#include "gesture/asset/phases.hpp"

namespace gestura::impl::inline formats {
namespace {

std::string axisName(Vec3 direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > 0.99F)
      return fmt::format("{}{}", direction[axis] > 0 ? '+' : '-', "XYZ"[axis]);
  }
  return fmt::format("{:.0f} degrees from +Z", std::atan2(direction.x, direction.z) / kDegree);
}

void addClip(const Avatar& avatar, const Clip& clip, Json& report) {
  report["clip"] = clip.name;
  report["duration"] = rounded(clip.duration);
  report["frameRate"] = rounded(clip.frameRate);
  report["sync"]["start"] = 0.0;
  for (int point = kReady; point <= kRelax; ++point) {
    if (const auto mark = clip.marks.sync[point - kReady])
      report["sync"][std::string(kSyncNames[point])] = rounded(*mark);
  }
  report["sync"]["end"] = rounded(clip.duration);
  const SyncTimes detected = detectPhases(readMotion(avatar, clip, Gesture::kFps));
  for (const SyncPoint point : kSyncPoints) {
    report["detectedSync"][std::string(kSyncNames[point])] =
        rounded(std::min<Seconds>(detected[point], clip.duration));
  }
  const WarningHandler doubt = [&](const std::string& message) { report["doubts"].push_back(message); };
  checkedMarks(clip, {}, doubt);
  noiseJointsNamed(clip.marks.noiseJoints, {}, doubt);
}

Json faceReport(const Avatar& avatar) {
  const FaceRig& face = avatar.face;
  const auto shows = [&](FaceShape shape) { return face.shows(symmetricFace({{shape}})); };
  const bool hasEyes = avatar.rig.bones().has(kLeftEye) && avatar.rig.bones().has(kRightEye);
  Json report{{"speech", face.turnsJaw()   ? "jaw"
                         : shows(kJawOpen) ? "shapes"
                                           : "none"},
              {"blinks", shows(kEyeBlinkLeft) ? "shapes" : "none"},
              {"gaze", shows(kEyeLookInLeft) ? "shapes"
                       : hasEyes             ? "bones"
                                             : "none"},
              {"lexemes", Json::array()},
              {"channels", Json::array()}};
  for (const std::string& name : faceLexemeNames()) {
    if (face.shows(faceLexeme(name).value_or(FacePose()))) report["lexemes"].push_back(name);
  }
  for (const FaceChannel& channel : face.channels()) report["channels"].push_back(channel.name);
  return report;
}

/// For a face that cannot speak or blink, though it has morphs, most of which mean nothing to us.
void addFaceDoubt(const Avatar& avatar, Json& report) {
  std::vector<std::string> missing, unknown;
  if (report["face"]["speech"] == "none") missing.emplace_back("speak");
  if (report["face"]["blinks"] == "none") missing.emplace_back("blink");
  const std::vector<Morph>& morphs = avatar.model.morphs;
  std::vector<bool> driven(morphs.size());
  for (const FaceChannel& channel : avatar.face.channels()) {
    if (!channel.isExpression()) driven[channel.morph] = true;
  }
  for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
    if (!driven[morph] && !meaningOf(morphs[morph].name)) unknown.push_back(morphs[morph].name);
  }
  if (missing.empty() || 2 * unknown.size() <= morphs.size()) return;
  report["doubts"].push_back(
      fmt::format("its face cannot {}: the names of {} of its {} morphs are not known, such as \"{}\"; name "
                  "those of the face as ARKit or Oculus does",
                  joined(missing, " or "), unknown.size(), morphs.size(), unknown.front()));
}

std::string faceText(const Json& face) {
  std::string text = fmt::format("\nFace, with {} channels:\n", face["channels"].size());
  for (const char* part : {"speech", "blinks", "gaze"})
    text += fmt::format("  {:<24} {}\n", part, face[part].get<std::string>());
  return text +
         fmt::format("  {:<24} {} of {}\n", "lexemes", face["lexemes"].size(), faceLexemeNames().size());
}

Json placementOf(const Avatar& avatar) {
  const auto [position, rotation] = avatar.rig.placement();
  return {{"position", {rounded(position.x), rounded(position.y), rounded(position.z)}},
          {"rotation", {rounded(rotation.x), rounded(rotation.y), rounded(rotation.z), rounded(rotation.w)}},
          {"height", rounded(avatar.physique->height())},
          {"neck", rounded(avatar.rig.body().joint[kNeck].y)}};
}

Json inspection(const Avatar& avatar, const std::string& take) {
  const Model& model = avatar.model;
  Json report{{"version", 1},
              {"file", model.file},
              {"format", model.format},
              {"nodes", model.skeleton.size()},
              {"height", std::round(100.0 * avatar.physique->height()) / 100},
              {"metresPerUnit", rounded(avatar.metresPerUnit)},
              {"up", axisName(avatar.up)},
              {"facing", axisName(avatar.rig.placement().rotation * kZ)},
              {"placement", placementOf(avatar)},
              {"mappedBy", avatar.mapping.method},
              {"humanoid", Json::object()},
              {"face", faceReport(avatar)},
              {"doubts", avatar.mapping.doubts},
              {"clips", Json::array()}};
  for (const Bone bone : kBones) {
    if (avatar.rig.bones().has(bone))
      report["humanoid"][std::string(boneName(bone))] = model.skeleton.label(avatar.rig.bones()[bone]);
  }
  addFaceDoubt(avatar, report);
  for (const Clip& clip : model.clips) report["clips"].push_back(clip.name);
  if (!model.clips.empty() || !take.empty()) addClip(avatar, findClip(model, take, {model.file}), report);
  return report;
}

}  // namespace

std::string inspectionJson(const Avatar& avatar, const std::string& take) {
  return jsonText(inspection(avatar, take), 1) + "\n";
}

std::string inspectionText(const Avatar& avatar, const std::string& take) {
  const Json report = inspection(avatar, take);
  const auto word = [&](const char* key) { return report[key].get<std::string>(); };
  std::string text =
      fmt::format("{}: {}, {} nodes\n{} m tall, {} m a unit, {} up, facing {}\n\nMapped by {}:\n",
                  word("file"), word("format"), report["nodes"].get<int>(), report["height"].get<double>(),
                  report["metresPerUnit"].get<double>(), word("up"), word("facing"), word("mappedBy"));
  for (const auto& role : report["humanoid"].items())
    text += fmt::format("  {:<24} {}\n", role.key(), role.value().get<std::string>());
  text += faceText(report["face"]);
  if (report["clips"].size() > 1)
    text += fmt::format("\nClips: {}\n", joined(report["clips"].get<std::vector<std::string>>()));
  if (report.contains("clip")) {
    text += fmt::format("\nClip \"{}\": {:.2f} s at {:.4g} frames a second\n  {:<12} {:>7} {:>9}\n",
                        word("clip"), report["duration"].get<double>(), report["frameRate"].get<double>(), "",
                        "stored", "detected");
    for (const auto& point : report["detectedSync"].items()) {
      const Json& stored = report["sync"];
      text += fmt::format(
          "  {:<12} {:>7} {:>9.2f}\n", point.key(),
          stored.contains(point.key()) ? fmt::format("{:.2f}", stored[point.key()].get<double>()) : "-",
          point.value().get<double>());
    }
  }
  text += report["doubts"].empty() ? "\nNothing is doubtful.\n" : "\nDoubtful:\n";
  for (const Json& doubt : report["doubts"]) text += "  " + doubt.get<std::string>() + "\n";
  return legible(text);
}

}  // namespace gestura::impl::inline formats
