#include "scene/response.hpp"

#include "core/random.hpp"

namespace gestura::impl::inline scene {
namespace {

struct Responder {
  const Participant& who;
  Performer& performer = *who.performer;
  Seconds now = *who.clock;
  const Speaker* speaker = performer.context().speaker.get();
  float liveliness = 1 - performer.settings().restraint;
  float tempo = speaker != nullptr ? speaker->tempo : 1;

  Vec3 wayTo(const std::optional<Focus>& focus) const {
    if (!focus) return kZ;
    return unitOr(performer.targets().at(*focus, now) - performer.context().physique().body.joint[kHead], kZ);
  }

  float angleTo(const std::optional<Focus>& focus) const {
    const Company::Faced* faced = performer.company().faced.inForce(now);
    return angleBetween(wayTo(faced != nullptr ? faced->focus : std::nullopt), wayTo(focus));
  }

  void operator()(const Response::Turn& turn) const {
    const Company::Faced goal{performer.targets().find(turn.name), turn.chestShare};
    EnvelopeTrack<Company::Faced>& track = performer.company().faced;
    const Company::Faced* faced = track.inForce(now);
    const float angle = angleTo(goal.focus);
    if (faced != nullptr && goal.focus && faced->focus && faced->focus->target == goal.focus->target &&
        faced->chestShare == goal.chestShare && angle == 0)
      return;
    // Before the first frame there is nothing to turn from.
    track.add(0, now > 0 ? Envelope{now, now + (1.05 + 0.45 * angle) / tempo} : Envelope{}, goal);
    // People blink as they shift their gaze far.
    if (angle < 30 * kDegree || now == 0) return;
    FacePose shut;
    shut.shapes[kEyeBlinkLeft] = shut.shapes[kEyeBlinkRight] = 1;
    performer.overlays().faces.add(performer.newTrackId(), {now, now + 0.08, now + 0.1, now + 0.28}, shut);
  }

  void operator()(const Response::Glance& glance) const {
    const std::optional<Focus> focus = glance.name.empty()
                                           ? Focus{.point = who.footing().toLocal(glance.point)}
                                           : performer.targets().find(glance.name);
    const float own = performer.base().untrackedAt(now).head;
    if (!focus || liveliness < 0.5F || own < 0.5F) return;
    const Seconds rise = (0.45 + 0.25 * angleTo(focus)) / tempo;
    performer.overlays().glances.add(
        performer.newTrackId(),
        {now, now + rise, now + rise + glance.hold, now + 2 * rise + glance.hold + 0.15},
        {.focus = focus, .headShare = glance.headShare});
  }

  void operator()(const Response::Expression& expression) const {
    performer.overlays().faces.add(performer.newTrackId(),
                                   {now, now + 0.4, now + 0.4 + expression.hold, now + 1.4 + expression.hold},
                                   weightedSum(Term{liveliness, expression.face}));
  }

  void operator()(const HeadBehavior& head) const {
    HeadMovement movement = HeadMovement::named(head).value();
    SyncTimes sync = movement.natural();
    for (Seconds& time : sync) time += now;
    const float habit = speaker != nullptr ? 0.5F + 0.5F * speaker->head : 1;
    movement.layOut(sync, liveliness * habit * performer.base().untrackedAt(now).head);
    performer.overlays().heads.add(performer.newTrackId(),
                                   {sync[kStart], sync[kStroke], movement.lastPeak(), sync[kEnd]}, movement);
  }

  /// A character that its host has set to think goes on thinking.
  void operator()(Attention attention) const {
    if (attention == Attention::Following || performer.attention() == Attention::Following)
      performer.attend(attention, now);
  }
};

}  // namespace

void carryOut(const Response& response) { std::visit(Responder{*response.who}, response.action); }

}  // namespace gestura::impl::inline scene
