#include <fmt/core.h>

#include <map>
#include <set>

#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/reports.hpp"
#include "formats/speech/tag_prompt.hpp"
#include "speech/text/tags.hpp"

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
      if (isNew) all.push_back({entry.lexeme, entry.type, {}, "", pack->name});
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
                                  {"motions", motions}});
  }
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) report["postures"].push_back(posture.name);
    for (const Speaker& speaker : pack->speakers) {
      Json entry{{"name", speaker.name}, {"description", speaker.description}};
      if (!speaker.posture.empty()) entry["posture"] = speaker.posture;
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
                        summary.description);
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

std::string tagPrompt(const Packs& packs) {
  const std::vector<LexemeSummary> all = summaries(packs);
  const auto tagOf = [](const LexemeSummary& summary) {
    return fmt::format("[{}]", trimmed(nameInTag(summary.lexeme) + " " + nameInTag(summary.type)));
  };
  std::string text =
      "Your words are spoken aloud by an animated character. Write plain sentences, without Markdown, emoji "
      "or "
      "stage directions.\n\n"
      "You can make the character gesture. Put a tag in square brackets directly before the word that the "
      "gesture belongs to. Tags are never spoken. Use only the tags below, exactly as they are written.\n\n"
      "The character makes small gestures by itself, so tag only what carries meaning: one or two tags in a "
      "sentence at most, at least three words apart, and many sentences with none. Do not repeat a tag in "
      "neighbouring sentences.\n\n";
  const auto has = [&](const char* lexeme) {
    return std::ranges::count(all, lexeme, &LexemeSummary::lexeme) > 0;
  };
  if (has("WAVE") && has("BIG"))
    text += "Example: [WAVE] Hello! The new hall is [BIG] enormous, and yes, it is [NOD] open.\n\n";
  text += "Gestures:\n";
  for (const LexemeSummary& summary : all)
    text += fmt::format("{}\n", trimmed(tagOf(summary) + " " + summary.description));
  return text +
         "\nHead: [NOD] [SHAKE] [TILT]\n"
         "Face: [SMILE] [HAPPY] [SAD] [ANGRY] [SURPRISED] [AFRAID] [DISGUSTED] [WINK] [RAISE_BROWS] "
         "[LOWER_BROWS]\n\n"
         "If you have been told the names of things in the scene, [POINT target=NAME] points at one and "
         "[GAZE target=NAME] looks at it.\n"
         "Inside a gesture's tag, after its name, you may add hand=left, hand=right or hand=both, and one "
         "manner: "
         "effort=punch, effort=press, effort=flick, effort=float, effort=happy, effort=sad, effort=angry or "
         "effort=nervous.\n";
}

}  // namespace gestura::impl::inline formats
