#include <set>

#include "formats/json.hpp"
#include "formats/reports.hpp"
#include "formats/rounding.hpp"

namespace gestura::impl::inline formats {
namespace {

Json describe(const Manner& manner) {
  const auto& [effort, shape] = manner;
  Json dials{{"space", rounded(effort.space)},
             {"weight", rounded(effort.weight)},
             {"time", rounded(effort.time)},
             {"flow", rounded(effort.flow)},
             {"horizontal", rounded(shape.horizontal)},
             {"vertical", rounded(shape.vertical)},
             {"sagittal", rounded(shape.sagittal)},
             {"reach", rounded(shape.reach)}};
  for (std::size_t i = 0; i < kParameters.size(); ++i) {
    if (effort.overrides[i]) dials[std::string(kParameters[i].name)] = rounded(*effort.overrides[i]);
  }
  return dials;
}

std::string listOf(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::Other || outcome.element == kHoldElement) return "behaviors";
  return outcome.kind == Outcome::Kind::Posture ? "postures" : "gestures";
}

Json describe(const Outcome& outcome) {
  constexpr std::array kStatusNames{"played", "pruned", "failed"};
  Json entry{{"id", outcome.id}};
  const bool ofArms = listOf(outcome) == "gestures";
  if (!ofArms) entry["element"] = outcome.element;
  if (ofArms || !outcome.lexeme.empty()) entry["lexeme"] = outcome.lexeme;
  if (!outcome.target.empty()) entry["target"] = outcome.target;
  if (!outcome.type.empty()) entry["type"] = outcome.type;
  if (outcome.hand) entry["hand"] = handsName(*outcome.hand);
  if (!outcome.animation.empty()) entry["animation"] = outcome.animation;
  if (!outcome.pack.empty()) {
    entry["pack"] = outcome.pack;
    entry["relaxations"] = outcome.relaxations;
    entry["mirrored"] = outcome.mirrored;
  }
  entry["status"] = kStatusNames[static_cast<int>(outcome.status)];
  if (outcome.peakSpeed > 0) {
    entry["peakWristSpeed"] = rounded(outcome.peakSpeed);
    entry["peakWristJerk"] = std::round(outcome.peakJerk * 100.0) / 100;
  }
  for (const BodyPart part : kBodyParts) {
    if (outcome.style[part] != Manner{})
      entry["manner"][std::array{"left", "right", "torso"}[part]] = describe(outcome.style[part]);
  }
  if (!outcome.reason.empty()) entry["reason"] = outcome.reason;
  if (listOf(outcome) == "behaviors") {
    for (const auto& [name, point] : outcome.points)
      entry["sync"][std::string(name)] = rounded(outcome.sync[point]);
  } else {
    for (const SyncPoint point : kSyncPoints)
      entry["sync"][std::string(kSyncNames[point])] = rounded(outcome.sync[point]);
  }
  // An ordered object would search all its keys for each that is added.
  std::set<std::string> named;
  Json::object_t marks;
  for (const auto& [name, time] : outcome.marks) {
    if (named.insert(name).second) marks.emplace_back(name, rounded(time));
  }
  if (!marks.empty()) entry["marks"] = std::move(marks);
  return entry;
}

/// Those that were heard in a recording, or that the embedded voice makes.
void addAccents(const Outcome& speech, Json& report) {
  for (const Phrase& phrase : speech.utterance->heard) {
    for (const Accent& accent : phrase.accents) {
      if (const Seconds time = speech.sync[kStart] + accent.time; time < speech.sync[kEnd])
        report["accents"].push_back({{"time", rounded(time)}, {"strength", rounded(accent.strength)}});
    }
  }
}

}  // namespace

std::string planJson(const Plan& plan) {
  constexpr std::array kPhaseNames{"preparation", "hold", "stroke", "transition", "retraction"};
  Json report{{"version", 1},
              {"duration", rounded(plan.duration)},
              {"gestures", Json::array()},
              {"postures", Json::array()},
              {"behaviors", Json::array()},
              {"words", Json::array()}};
  for (const auto& [id, outcome] : plan.outcomes) report[listOf(outcome)].push_back(describe(outcome));
  std::vector<Word> words;
  for (const Outcome& outcome : plan.others) {
    report["behaviors"].push_back(describe(outcome));
    if (outcome.utterance && outcome.wasSeen()) addAccents(outcome, report);
    std::ranges::move(outcome.words(), std::back_inserter(words));
  }
  std::ranges::stable_sort(words, {}, &Word::start);
  for (const Word& word : words)
    report["words"].push_back(
        {{"text", word.text}, {"start", rounded(word.start)}, {"end", rounded(word.end)}});
  for (const Side side : kSides) {
    Json phases = Json::array();
    for (const ArmPhase& phase : plan.arms[side]) {
      const auto owner = plan.outcomes.find(phase.cue);
      if (owner == plan.outcomes.end()) continue;
      phases.push_back({{"kind", kPhaseNames[static_cast<int>(phase.kind)]},
                        {"start", rounded(phase.start)},
                        {"end", rounded(phase.end)},
                        {"gesture", owner->second.id}});
    }
    report["arms"][side == kLeft ? "left" : "right"] = std::move(phases);
  }
  return jsonText(report, 1) + "\n";
}

}  // namespace gestura::impl::inline formats
