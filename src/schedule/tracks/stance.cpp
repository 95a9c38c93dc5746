#include "schedule/tracks/stance.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// The first posture, pack by pack, that has one of the space-separated `names`.
std::optional<Stance> stanceNamed(std::string_view names, const Repertoire& repertoire, float restraint) {
  for (const auto& pack : repertoire.packs()) {
    for (const Posture& posture : pack->postures) {
      if (std::ranges::any_of(split(names),
                              [&](std::string_view name) { return sameIgnoringCase(name, posture.name); }))
        return Stance{posture.name, repertoire.idle(*posture.loop, restraint)};
    }
  }
  return std::nullopt;
}

bool applyStance(const std::string& type, const Repertoire& repertoire, float restraint, Stance& stance) {
  std::optional<Stance> named =
      stanceNamed(type == "SITTING" ? "sitting seated" : type, repertoire, restraint);
  if (!named && type != "STANDING" && type != "CROUCHING") return false;
  if (!named) {
    named = firstStance(repertoire, restraint);
    named->crouch = type == "CROUCHING" ? 0.35F : 0;
  }
  named->arms = stance.arms;
  named->lean = stance.lean;
  stance = *named;
  return true;
}

bool applyPose(const std::string& part, const std::string& lexeme, const Repertoire& repertoire,
               float restraint, Stance& stance) {
  const std::optional<Stance> named = stanceNamed(lexeme, repertoire, restraint);
  if (part.find("ARM") != std::string::npos || lexeme.starts_with("ARMS_")) {
    if (!named && lexeme != "ARMS_NEUTRAL") return false;
    for (const Side side : kSides) {
      if (part != (side == kLeft ? "RIGHT_ARM" : "LEFT_ARM"))
        stance.arms[side] = named ? std::optional(named->idle) : std::nullopt;
    }
    return true;
  }
  if (named || lexeme == "LEGS_NEUTRAL") return !named || applyStance(lexeme, repertoire, restraint, stance);
  if (lexeme != "LEANING_FORWARD" && lexeme != "LEANING_BACKWARD" && lexeme != "UPRIGHT") return false;
  stance.lean = (lexeme == "UPRIGHT" ? 0.0F : lexeme == "LEANING_FORWARD" ? 16.0F : -10.0F) * kDegree;
  return true;
}

}  // namespace

Stance firstStance(const Repertoire& repertoire, float restraint, const Speaker* speaker) {
  const Posture& first = repertoire.firstPosture();
  if (speaker != nullptr && first.loop->isWritten) {
    if (std::optional<Stance> own = stanceNamed(speaker->posture, repertoire, restraint)) {
      own->isFirst = true;
      return *own;
    }
  }
  return {.name = first.name, .idle = repertoire.idle(*first.loop, restraint), .isFirst = true};
}

std::vector<std::string> applyPoses(const PostureBehavior& posture, const Repertoire& repertoire,
                                    float restraint, Stance& stance) {
  std::vector<std::string> lacking;
  if (!posture.stance.empty() && !applyStance(uppered(posture.stance), repertoire, restraint, stance))
    lacking.push_back(posture.stance);
  for (const auto& [part, lexeme] : posture.poses) {
    if (!applyPose(uppered(part), uppered(lexeme), repertoire, restraint, stance)) lacking.push_back(lexeme);
  }
  return lacking;
}

}  // namespace gestura::impl::inline schedule
