#include "scene/reactions.hpp"

#include "body/face/face_lexicon.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline scene {
namespace {

struct Reaction {
  std::string_view to;  ///< Lexemes of gestures and faces, and moods.
  std::string_view face;
  float amount;
  float recoil = 0;  ///< Of the head, as a nod's amount.
};

constexpr Reaction kReactions[] = {
    {"LAUGH CHEER", "HAPPY", 0.6F, 0.2F},
    {"WAVE WELCOME THANKS THUMBS_UP LOVE HUG CLAP TOAST HANDSHAKE WINK SMILE HAPPY", "SMILE", 0.55F},
    {"SORRY CRY DESPAIR PLEAD SIGH WINCE SAD NERVOUS AFRAID", "SAD", 0.35F},
    {"GASP EXPLODE IDEA SECRET SURPRISED", "SURPRISED", 0.45F, 0.25F},
    {"FURY SCOLD PUNCH GO_AWAY STOP ANGRY", "AFRAID", 0.3F, 0.35F},
    {"DISGUST STINK DISGUSTED", "DISGUSTED", 0.35F, 0.15F},
    {"FACEPALM EYE_ROLL CRAZY DISMISS THUMBS_DOWN", "LOWER_BROWS", 0.45F},
    {"BIG TALL MONEY", "RAISE_BROWS", 0.5F},
};

/// Those that point without a target.
constexpr std::string_view kPointing = "POINT THERE THIS_WAY";

bool isListed(const std::string& lexeme, std::string_view list) {
  return std::ranges::count(split(list), lexeme) > 0;
}

std::string lexemeOf(const Record& record, const Participant& actor) {
  if (const auto* gesture = record.as<GestureBehavior>()) return uppered(gesture->lexeme);
  if (const auto* face = record.as<FaceBehavior>())
    return face->units.empty() ? "" : uppered(face->units[0].lexeme);
  return record.as<SpeechBehavior>() != nullptr ? uppered(actor.performer->settings().emotion) : "";
}

/// In the scene: its target, or else a few steps along the arm.
Vec3 pointedAt(const Record& record, const Participant& actor) {
  const Context& context = actor.performer->context();
  if (const std::optional<Focus> focus = context.targets.find(record.as<GestureBehavior>()->target))
    return actor.footing().toWorld(context.targets.at(*focus, record.sync[kStroke]));
  HumanPose pose;
  actor.performer->poseAt(record.sync[kStroke], pose);
  const BoneFrames frames = boneFrames(context.physique().body, pose);
  const Side side = record.hand == Hands::Left ? kLeft : kRight;
  const Vec3 wrist = frames[onSide(side, kLeftHand)].position;
  // A forearm that is raised from the elbow still means something on the level.
  const Vec3 way = (wrist - frames[onSide(side, kLeftLowerArm)].position) * Vec3(1, 0.3F, 1);
  return actor.footing().toWorld(wrist + 4.0F * unitOr(way, kZ));
}

/// Whether it follows hard on a gesture with a target, which has shown the way already.
bool repeatsAim(const Record& record, const Records& records) {
  for (int id = record.id - 1; const Record* before = records.find(id); --id) {
    if (before->source->id != record.source->id || before->sync[kStroke] < record.sync[kStroke] - 2.5) break;
    if (before->aimed) return true;
  }
  return false;
}

}  // namespace

std::vector<Response> reactionsTo(const Record& record, const Participant& actor,
                                  const std::string* addressee, const Party& party) {
  const std::string lexeme = lexemeOf(record, actor);
  const auto* gesture = record.as<GestureBehavior>();
  const bool points = gesture != nullptr && !gesture->holdsReady &&
                      ((record.aimed && !gesture->target.empty()) ||
                       (isListed(lexeme, kPointing) && !repeatsAim(record, actor.performer->records())));
  const Reaction* reaction =
      std::ranges::find_if(kReactions, [&](const Reaction& row) { return isListed(lexeme, row.to); });
  std::vector<Response> responses;
  if (!points && reaction == std::end(kReactions)) return responses;

  const bool isMood = record.as<SpeechBehavior>() != nullptr;
  const Vec3 point = points ? pointedAt(record, actor) : Vec3(0);
  const Seconds seen =
      record.sync[gesture != nullptr ? kStroke : kReady] + party.offsetOf(actor) + (isMood ? 0.5 : 0);
  for (const auto& member : party.members()) {
    if (member.get() == &actor) continue;
    Random random(member->seed() + static_cast<std::uint64_t>(record.id));
    const Seconds time = seen + random.between(-0.05F, 0.3F);
    const Seconds hold =
        isMood ? record.sync[kRelax] - record.sync[kStart] - 0.5 : random.between(0.5F, 1.1F);
    if (points) {
      if (glm::distance(point, member->eyes) > 0.4F)
        responses.push_back(
            {time, member.get(), Response::Glance{.point = point, .hold = 0.6 * hold, .headShare = 0.85F}});
      continue;
    }
    // One who is in a mood of their own shows less of another's.
    const bool hasMood = !member->performer->settings().emotion.empty();
    const float share = (addressee != nullptr && *addressee == member->name ? 1 : 0.65F) *
                        (hasMood ? 0.4F : 1) * (isMood ? 0.6F : 1) * random.between(0.75F, 1.1F);
    const FacePose face = weightedSum(Term{share * reaction->amount, faceLexeme(reaction->face).value()});
    responses.push_back({time, member.get(), Response::Expression{face, std::clamp(hold, 0.3, 6.0)}});
    if (reaction->recoil > 0 && !isMood)
      responses.push_back({time, member.get(), HeadBehavior{"NOD", 1, -share * reaction->recoil}});
  }
  return responses;
}

}  // namespace gestura::impl::inline scene
