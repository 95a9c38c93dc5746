#include "api/footage.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/reports.hpp"
#include "preview/contact_sheet.hpp"
#include "preview/footing.hpp"
#include "preview/player.hpp"

namespace gestura::impl {
namespace {

/// Points that coincide share a picture.
SheetStrip stripOf(const Outcome& outcome) {
  SheetStrip strip;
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

}  // namespace

void checkOutputFormat(const std::filesystem::path& file) {
  const std::vector<std::string> known{".glb", ".vrma", ".bvh", ".csv", ".png", ".html"};
  if (std::ranges::count(known, extensionOf(file)) == 0)
    fail({toUtf8(file)}, "unknown output format; use one of " + joined(known));
}

std::string encodeFootage(const Footage& footage, const std::filesystem::path& file, bool animationOnly) {
  checkOutputFormat(file);
  const std::string extension = extensionOf(file);
  const Model& model = *footage.model;
  if (extension == ".glb") return glbBytes(model, footage.motion, animationOnly);
  if (extension == ".bvh" || extension == ".csv") {
    const std::vector<int> joints =
        jointNodes(model, footage.avatar ? footage.avatar->rig.bones() : BoneMap());
    return extension == ".bvh" ? bvhText(model.skeleton, footage.motion, joints)
                               : csvText(model.skeleton, footage.motion, joints);
  }
  if (!footage.avatar)
    throw Error(fmt::format("{} ({} output needs a humanoid)", footage.whyNoAvatar, extension));
  const Rig& rig = footage.avatar->rig;
  if (extension == ".vrma") return vrmaBytes(model, rig, footage.motion);
  if (extension == ".png") return contactSheetPng(model, rig, footage.motion, stripsOf(footage));
  return playerHtml({footage.motion.name, glbBytes(model, footage.motion), planJson(footage.plan),
                     footing(rig, footage.motion), footage.avatar->physique->height()});
}

}  // namespace gestura::impl
