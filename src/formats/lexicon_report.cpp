#include <fmt/core.h>

#include <map>
#include <set>

#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/reports.hpp"
#include "gesture/asset/phrasebook.hpp"

namespace gestura::impl::inline formats {
namespace {

struct Motion {
  std::string name;
  std::string description;
  std::vector<std::string> hands;
};

struct LexemeSummary {
  std::string lexeme;
  std::string type;
  std::vector<std::string> hands;
  std::string description;
  std::string pack;
  std::string offends;
  bool hasDegrees = false;
  std::vector<std::string> words;
  std::vector<Motion> motions;  ///< Those of `pack`, which hide any of later packs.
};

void addHands(const MapEntry& entry, std::vector<std::string>& names) {
  for (const Hands hands : {entry.hands(), mirrored(entry.hands())}) {
    if (std::ranges::count(names, handsName(hands)) == 0) names.emplace_back(handsName(hands));
  }
}

std::vector<LexemeSummary> summaries(const Packs& packs) {
  std::vector<LexemeSummary> all;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::set<std::pair<std::size_t, std::string>> words;
  std::map<std::pair<std::size_t, std::string>, std::size_t> motions;
  for (const auto& pack : packs) {
    for (const MapEntry& entry : pack->entries) {
      if (entry.alias) continue;
      const auto [place, isNew] =
          places.try_emplace({nameKey(entry.lexeme), nameKey(entry.type)}, all.size());
      if (isNew)
        all.push_back({entry.lexeme, entry.type, {}, "", pack->name, entry.offends, entry.asset->hasDegrees});
      LexemeSummary* summary = &all[place->second];
      if (summary->description.empty()) summary->description = entry.description;
      for (const std::string& word : entry.words) {
        if (words.emplace(place->second, word).second) summary->words.push_back(word);
      }
      addHands(entry, summary->hands);
      if (summary->pack != pack->name) continue;
      const auto [motion, isOther] =
          motions.try_emplace({place->second, entry.asset->name}, summary->motions.size());
      if (isOther) summary->motions.push_back({entry.asset->name, entry.description});
      addHands(entry, summary->motions[motion->second].hands);
    }
  }
  return all;
}

}  // namespace

std::string lexiconJson(const Packs& packs) {
  Json report{
      {"version", 1}, {"gestures", Json::array()}, {"postures", Json::array()}, {"speakers", Json::array()}};
  for (const LexemeSummary& summary : summaries(packs)) {
    Json motions = Json::array();
    for (const Motion& motion : summary.motions)
      motions.push_back(
          {{"name", motion.name}, {"hands", motion.hands}, {"description", motion.description}});
    report["gestures"].push_back({{"lexeme", summary.lexeme},
                                  {"type", summary.type},
                                  {"hands", summary.hands},
                                  {"description", summary.description},
                                  {"words", summary.words},
                                  {"pack", summary.pack},
                                  {"degrees", summary.hasDegrees},
                                  {"offends", summary.offends},
                                  {"motions", motions}});
  }
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) report["postures"].push_back(posture.name);
    for (const Speaker& speaker : pack->speakers) {
      Json entry{{"name", speaker.name}, {"description", speaker.description}};
      if (!speaker.posture.empty()) entry["posture"] = speaker.posture;
      if (speaker.phrases) entry["phrases"] = speaker.phrases->phrases.size();
      for (const SpeakerDial& dial : kSpeakerDials)
        entry[std::string(dial.name)] = std::round(100.0 * (speaker.*dial.value)) / 100;
      report["speakers"].push_back(std::move(entry));
    }
  }
  for (const SpeakerDial& dial : kSpeakerDials)
    report["speakerDials"].push_back({{"name", dial.name}, {"least", dial.least}, {"most", dial.most}});
  return jsonText(report, 1) + "\n";
}

std::string lexiconText(const Packs& packs) {
  const std::vector<LexemeSummary> all = summaries(packs);
  std::size_t width = 0;
  for (const LexemeSummary& summary : all)
    width = std::max(width, summary.lexeme.size() + summary.type.size() + 1);
  std::string text;
  for (const LexemeSummary& summary : all) {
    std::vector<std::string> hands;
    hands.reserve(summary.hands.size());
    for (const std::string& name : summary.hands) hands.push_back(nameKey(name.substr(0, name.find('_'))));
    text += fmt::format("{:<{}}  {:<17}  {}\n", summary.lexeme + " " + summary.type, width, joined(hands),
                        trimmed(summary.description + " " + summary.offends));
  }
  std::vector<std::string> postures;
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) postures.push_back(posture.name);
  }
  if (!postures.empty()) text += "\nPostures: " + joined(postures) + "\n";
  std::string speakers;
  for (const auto& pack : packs) {
    for (const Speaker& speaker : pack->speakers)
      speakers += fmt::format("  {:<14}{}\n", speaker.name, speaker.description);
  }
  return speakers.empty() ? text : text + "\nSpeakers:\n" + speakers;
}

}  // namespace gestura::impl::inline formats
