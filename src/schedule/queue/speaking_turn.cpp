#include "schedule/queue/speaking_turn.hpp"

#include <map>

#include "schedule/queue/earlier_times.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// The soonest that it may speak, going by the `start` of each speech. Never, if it has none.
Seconds firstSpeech(const QueuedBlock& entry, Seconds start, EarlierTimes earlier) {
  std::map<std::string_view, Seconds> starts;
  for (const Behavior& behavior : entry.block->behaviors) {
    if (std::holds_alternative<SpeechBehavior>(behavior.action)) starts[behavior.id] = start;
  }
  if (starts.empty()) return kNever;
  for (const Equation& equation : entry.block->equations) {
    const TimeRef& subject = equation.subject;
    const TimeRef& reference = equation.reference;
    const auto speech = starts.find(subject.behavior);
    if (speech == starts.end() || !subject.block.empty() || subject.point != kStart ||
        !subject.mark.empty() || equation.relation != Relation::Same)
      continue;
    const bool here = reference.block.empty() || reference.block == entry.id;
    if (here && !reference.behavior.empty()) continue;
    if (const std::optional<Seconds> from = here ? start : earlier.timeOf(reference))
      speech->second = *from + reference.offset - subject.offset;
  }
  return std::ranges::min_element(starts, {}, [](const auto& speech) { return speech.second; })->second;
}

}  // namespace

Seconds speakingTurn(const QueuedBlock& entry, Seconds start, Seconds mouthFree, const BlockList& blocks,
                     const Records& records) {
  const Seconds first = firstSpeech(entry, start, EarlierTimes(blocks, records, entry.serial));
  if (first == kNever) return start;
  std::set<std::string_view> replaced;
  for (const std::size_t i : entry.controls) {
    const auto* order = std::get_if<InterruptBehavior>(&entry.block->behaviors[i].action);
    if (order != nullptr) replaced.insert(order->target);
  }
  Seconds silent = std::max(start, mouthFree);
  blocks.forEachOpen([&](const QueuedBlock& other) {
    if (other.serial == entry.serial || !other.start || replaced.contains(other.id)) return true;
    for (std::size_t i = 0; i < other.block->behaviors.size(); ++i) {
      if (!std::holds_alternative<SpeechBehavior>(other.block->behaviors[i].action)) continue;
      const Record* record = records.find(other.cues[i]);
      if (record != nullptr && record->wasSeen()) silent = std::max(silent, record->sync[kEnd]);
    }
    return true;
  });
  constexpr Seconds kRounding = 1e-6;
  return first + kRounding < silent ? silent : start;
}

}  // namespace gestura::impl::inline schedule
