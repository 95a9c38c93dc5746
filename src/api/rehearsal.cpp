#include "api/rehearsal.hpp"

#include "api/access.hpp"
#include "formats/json.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {
namespace {

constexpr const char* kUnderstudy = "understudy";

/// Everyday talk of four kinds, with long and short sentences, lists and questions.
constexpr const char* kRehearsedTexts[] = {
    "We had planned to take the early train, but the line was closed. So we borrowed a tiny old car from a "
    "neighbour. The road follows the river, and then it climbs up through a huge wood. Have you ever driven "
    "there? We stopped twice to ask, and each person gave a different answer. By the time we arrived, the "
    "whole market was over. One trader sold us bread, cheese and honey anyway. I loved that week, although "
    "my shoes never recovered.",
    "The idea behind the method is fairly plain. A sample is weighed, dried in an oven overnight, and "
    "weighed "
    "again in the morning. The difference is water. People expect the hard part to be the arithmetic, but in "
    "practice it is keeping the labels straight. So what do we do about that? First we write the number on "
    "the tray, and then a second person reads it back. It takes a little longer, and nothing gets lost.",
    "Hello, and welcome to the museum. My name is Ruth, and I will be with you all afternoon. We have three "
    "floors, and the best things are at the top. Please leave big bags here at the desk. You may take "
    "pictures, but do not touch the glass. Is everybody ready? Then come with me, and mind the step. This "
    "room was once a kitchen, as you can tell from the chimney.",
    "Yes, I saw the figures this morning. Sales went up in the spring and fell again by July. I am not sure "
    "why. Maybe the price is too high, or maybe people just prefer the smaller box. On the other hand, "
    "nobody has complained. I think we should wait another month before we change anything. Could you put "
    "the two reports together for me? Thanks, that would be a great help."};

/// With one speaker, whose dials the settings give.
gestura::Repertoire repertoireFor(const Rest& rest, const std::string& phrases) {
  const Json speaker{
      {"name", kUnderstudy}, {"posture", rest.posture}, {"phrases", phrases.empty() ? "" : "own"}};
  const Json pack{{"version", 1}, {"speakers", Json::array({speaker})}};
  return gestura::Repertoire(
      gestura::Rig::mannequin(),
      {gestura::Pack::parse({{"pack.json", jsonText(pack)}, {"own", phrases}}), gestura::Pack::builtin()});
}

}  // namespace

std::vector<Rest> builtinRests() {
  const gestura::Repertoire handle(gestura::Rig::mannequin());
  const Repertoire& repertoire = *Access::repertoire(handle);
  std::vector<Rest> rests;
  for (const Posture& posture : repertoire.packs().front()->postures) {
    if (posture.loop->isSeated) continue;
    const Idle idle = repertoire.idle(*posture.loop, 0);
    Rest rest{rests.empty() ? "" : posture.name};
    for (const Side side : kSides) {
      const ArmPose& arm = idle.loop->arms[side].frames.front();
      const Vec3 wrist = arm.wrist / repertoire.physique().body.armLength(side);
      if (wrist.y > -0.93F) rest.wrists[side] = wrist;
    }
    rests.push_back(std::move(rest));
  }
  return rests;
}

Understudy::Understudy(Rest rest, const std::string& phrases)
    : rest_(std::move(rest)), repertoire_(repertoireFor(rest_, phrases)) {}

Observation Understudy::rehearse(const Speaker& speaker, std::uint64_t round) const {
  Settings settings;
  settings.setSeed(round + 1).set("speech.voice", "false").set("speaker", kUnderstudy);
  for (const SpeakerDial& dial : kSpeakerDials)
    settings.set(std::string("speaker.").append(dial.name), jsonText(speaker.*dial.value));
  const Speech speech(kRehearsedTexts[round % std::size(kRehearsedTexts)]);
  Performer performer(Access::repertoire(repertoire_), Access::settings(settings));
  performer.perform(Access::sharedBlock(speech.script(repertoire_, settings)), 0);
  std::vector<HumanPose> poses(static_cast<std::size_t>(performer.outline().duration * Phrasebook::kFps));
  for (std::size_t i = 0; i < poses.size(); ++i)
    performer.poseAt(static_cast<Seconds>(i) / Phrasebook::kFps, poses[i]);
  Observation seen = observe(performer.repertoire().physique(), poses, {.face = true});
  for (std::size_t i = 0; i < poses.size(); ++i)
    seen.frames[i].showFace(performer.faceAt(static_cast<Seconds>(i) / Phrasebook::kFps, poses[i]));
  markRaised(rest_, seen);
  return seen;
}

}  // namespace gestura::impl
