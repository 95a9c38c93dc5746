#pragma once

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "formats/script/xml.hpp"
#include "formats/user_text.hpp"
#include "fuzz/fuzz.hpp"
#include "gestura/character.hpp"

namespace gestura::fuzz {

inline const Rig& sharedMannequin() {
  static const Rig kRig = Rig::mannequin();
  return kRig;
}

/// It keeps the gestures that it has fitted from one input to the next.
inline const Repertoire& sharedRepertoire() {
  static const Repertoire kRepertoire(sharedMannequin());
  return kRepertoire;
}

/// An input that stands for several files or messages has a form feed between them.
inline std::vector<std::string_view> partsOf(std::string_view bytes) {
  constexpr std::size_t kMostParts = 6;
  std::vector<std::string_view> parts = impl::split(bytes, "\f");
  parts.resize(std::clamp<std::size_t>(parts.size(), 1, kMostParts));
  return parts;
}

inline void requireOneElement(const std::string& feedback) {
  require(impl::firstFaultIn(feedback) == std::string::npos && feedback.find('\n') == std::string::npos,
          "feedback is one line of UTF-8");
  const auto parse = [](std::string_view xml) {
    require(impl::parseXml(xml, "").children.size() == 1, "feedback is one element");
  };
  require(accepts(parse, feedback), "feedback is well formed");
}

inline Character mutePerformer(const Repertoire& repertoire = sharedRepertoire()) {
  static const Settings kSettings = Settings().set("speech.voice", "false").setTarget("door=1,1.5,2");
  return Character(repertoire, {.settings = kSettings, .onFeedback = requireOneElement});
}

inline void requireFinitePose(const Character& character) {
  static const std::size_t kChannels = sharedMannequin().faceChannels().size();
  std::vector<JointPose> local(sharedMannequin().jointCount());
  std::vector<WorldMatrix> world(local.size());
  std::vector<float> face(kChannels);
  character.pose(local, world, face);
  const auto isSane = [](float value) { return std::abs(value) < 1e6F; };
  for (const WorldMatrix& matrix : world) require(std::ranges::all_of(matrix, isSane), "a pose is finite");
  require(std::ranges::all_of(face, isSane), "a face is finite");
}

/// Runs the clock past anything that a script may ask for.
inline void playOut(Character& character) {
  require(impl::firstFaultIn(character.plan()) == std::string::npos, "a plan is UTF-8");
  for (const double step : {0.0, 0.3, 0.7, 1.1, 2.3, 60.0, 1e5}) {
    character.advance(step);
    requireFinitePose(character);
  }
}

/// Sends each part as a block, and writes the first back in `format`.
inline void performBlocks(std::string_view bytes, ScriptFormat format) {
  std::vector<Script> scripts;
  for (const std::string_view part : partsOf(bytes)) scripts.push_back(Script::parse(part));
  require(impl::firstFaultIn(scripts.front().text(format)) == std::string::npos, "a written script is UTF-8");
  Character character = mutePerformer();
  for (const Script& script : scripts) {
    character.perform(script);
    character.advance(0.4);
    requireFinitePose(character);
  }
  playOut(character);
}

}  // namespace gestura::fuzz
