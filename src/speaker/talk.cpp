#include "speaker/talk.hpp"

namespace gestura::impl::inline speaker {

float asideOf(const Delivery& delivery, const Phrase& phrase) {
  const Speaker& speaker = delivery.speaker;
  Random random(~delivery.seed + phrase.key);
  const float habit = delivery.hands.aside;
  const float chance = (0.06F + 0.2F * std::abs(habit)) * speaker.gestures *
                       saturate(4.2F - 4 * speaker.twoHands) * saturate(2 * speaker.size - 1 + speaker.width);
  // People keep a topic on the side where they first put it.
  const Side side = speaker.twoHands < 0.3F ? delivery.dominant : habit > 0 ? kLeft : kRight;
  if (delivery.view || delivery.isInScene || !delivery.isFree[side] || phrase.isQuestion ||
      random.between(0, 1) >= chance)
    return 0;
  return outward(side) * random.between(0.4F, 1);
}

std::vector<std::unique_ptr<PartPlanner>> partPlanners(const Delivery& delivery, const Physique& physique) {
  std::vector<std::unique_ptr<PartPlanner>> parts;
  parts.push_back(carriagePlanner(delivery));
  parts.push_back(handPlanner(delivery, physique));
  if (delivery.speaker.phrases) parts.push_back(recitalPlanner(delivery, physique));
  return parts;
}

Talk planTalk(const Prosody& prosody, const Delivery& delivery, const Physique& physique) {
  Talk talk;
  for (const auto& part : partPlanners(delivery, physique)) {
    for (std::size_t i = 0; i < prosody.size(); ++i) {
      const Phrase& phrase = prosody[i];
      part->begin(phrase, prosody.back().end);
      for (const Accent& accent : phrase.accents) part->mark(accent);
      part->end(phrase);
      if (i + 1 == prosody.size() || prosody[i + 1].start > phrase.end + 1.5F) part->fallSilent(phrase.end);
    }
    part->copyTo(talk);
  }
  return talk;
}

}  // namespace gestura::impl::inline speaker
