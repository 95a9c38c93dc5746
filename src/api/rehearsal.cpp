#include "api/rehearsal.hpp"

#include "api/access.hpp"
#include "formats/json.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {
namespace {

constexpr const char* kUnderstudy = "understudy";

/// Everyday talk, with long and short sentences, a list and a question.
constexpr const char* kRehearsedTexts[] = {
    "We had planned to take the early train, but the line was closed, so we borrowed a car from a neighbour. "
    "It smelled of apples. The road follows the river for most of the way, and then it climbs through a wood "
    "where the signs are hard to read. Have you ever driven there? We stopped twice to ask, and each person "
    "gave a different answer. By the time we arrived the market was over, and the traders were folding their "
    "tables. One of them sold us bread, cheese and a jar of honey anyway, and told us about a path along the "
    "cliffs. That walk turned out to be the best part of the week, although my shoes never recovered.",
    "The idea behind the method is fairly plain. A sample is weighed, dried in an oven overnight, and "
    "weighed "
    "again in the morning. The difference is water. People often expect the hard part to be the arithmetic, "
    "but in practice it is keeping the labels straight, because every tray looks like its neighbour. So what "
    "do we do about that? We write the number on the tray itself, and a second person reads it back. It "
    "takes "
    "a minute longer, and it has saved us from repeating a month of work. After that the results go into the "
    "shared notebook, where anybody in the group can check them against last year's."};

gestura::Repertoire repertoireResting(const Rest& rest) {
  const Json speaker{{"name", kUnderstudy}, {"posture", rest.posture}};
  const Json pack{{"version", 1}, {"speakers", Json::array({speaker})}};
  return gestura::Repertoire(
      gestura::Rig::mannequin(),
      {gestura::Pack::parse({{"pack.json", jsonText(pack)}}), gestura::Pack::builtin()});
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

Understudy::Understudy(Rest rest) : rest_(std::move(rest)), repertoire_(repertoireResting(rest_)) {}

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
  Observation seen = observe(performer.repertoire().physique(), poses, {});
  markRaised(rest_, seen);
  return seen;
}

}  // namespace gestura::impl
