#include "schedule/tracks/tracks.hpp"

namespace gestura::impl::inline schedule {

void Tracks::stop(const Record& record, Seconds now) {
  if (record.status != Status::Played || record.cancelled) return;
  // Only the track that has it is asked, since any other would search its whole past.
  const int id = record.id;
  std::visit(
      Overloads{[&](const GestureBehavior&) { planner.abandon(id, now); },
                [&](const OneOf<AnimationBehavior, PostureBehavior> auto&) { base.stop(id, now); },
                [&](const HeadBehavior&) { overlays.heads.stop(id, now); },
                [&](const GazeBehavior&) { overlays.gazes.stop(id, now); },
                [&](const FaceBehavior&) { overlays.faces.stop(id, now); },
                [&](const SpeechBehavior&) {
                  overlays.speeches.stop(id, now);
                  base.speaker().stop(id, now);
                },
                [](const OneOf<PhraseBehavior, WaitBehavior, InterruptBehavior, ActivateBehavior> auto&) {}},
      record.behavior->action);
  stopAccompanying(record, now);
}

void Tracks::stopAccompanying(const Record& record, Seconds now) {
  if (record.asset != nullptr && record.asset->face) overlays.faces.stop(record.id, now);
  if (!record.aimed) return;
  overlays.glances.stop(record.id, now);
  overlays.aims.stop(record.id, now);
}

}  // namespace gestura::impl::inline schedule
