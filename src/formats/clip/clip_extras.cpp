#include "formats/clip/clip_extras.hpp"

#include <map>

#include "formats/clip/mask_parts.hpp"

namespace gestura::impl::inline formats {
namespace {

double toMicroseconds(Seconds time) { return std::round(time * 1e6) / 1e6; }

Json markersOf(const Plan& plan, Seconds duration) {
  std::multimap<Seconds, Json> inOrder;
  const auto add = [&](const char* type, const std::string& name, Seconds time, Seconds end) {
    if (time > duration) return;
    inOrder.emplace(time, Json{{"type", type},
                               {"name", name},
                               {"time", toMicroseconds(time)},
                               {"end", toMicroseconds(std::min(end, duration))}});
  };
  for (const Outcome& outcome : plan.others) {
    for (const Word& word : outcome.words()) add("word", word.text, word.start, word.end);
  }
  for (const auto& [id, outcome] : plan.outcomes) {
    if (outcome.status != Status::Played || outcome.kind == Outcome::Kind::Posture) continue;
    add("stroke", outcome.lexeme.empty() ? outcome.animation : outcome.lexeme, outcome.sync[kStroke],
        outcome.sync[kStrokeEnd]);
  }
  Json markers;
  for (auto& [time, marker] : inOrder) markers.push_back(std::move(marker));
  return markers;
}

}  // namespace

std::optional<SpokenSpan> spokenSpan(const Plan& plan) {
  for (const bool needsSound : {true, false}) {
    std::optional<SpokenSpan> span;
    for (const Outcome& outcome : plan.others) {
      if (!outcome.utterance || !outcome.wasSeen() || (needsSound && !outcome.utterance->audio)) continue;
      if (!span) span = {outcome.sync[kStart], outcome.sync[kEnd]};
      span = {std::min(span->start, outcome.sync[kStart]), std::max(span->end, outcome.sync[kEnd])};
    }
    if (span) return span;
  }
  return std::nullopt;
}

Json clipExtras(const Plan& plan, Seconds duration, const Mask& mask, bool isAdditive) {
  Json extras;
  if (const std::optional<SpokenSpan> spoken = spokenSpan(plan)) {
    extras["audioStart"] = toMicroseconds(spoken->start);
    extras["audioEnd"] = toMicroseconds(spoken->end);
  }
  if (isAdditive) extras["additive"] = true;
  for (const auto& [name, part] : kMaskParts) {
    if (mask.*part) extras["mask"].push_back(name);
  }
  if (Json markers = markersOf(plan, duration); !markers.empty()) extras["markers"] = std::move(markers);
  return extras;
}

}  // namespace gestura::impl::inline formats
