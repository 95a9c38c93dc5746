#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/reports.hpp"

namespace gestura::impl {
namespace {

struct Offer {
  std::string lexeme;
  std::string type;
  std::vector<std::string> hands;
  std::string description;
  std::string pack;
  std::vector<std::string> words;
};

std::vector<Offer> offers(const Packs& packs) {
  std::vector<Offer> all;
  for (const auto& pack : packs) {
    for (const MapEntry& entry : pack->entries) {
      if (entry.alias) continue;
      auto offer = std::ranges::find_if(all, [&](const Offer& known) {
        return sameIgnoringCase(known.lexeme, entry.lexeme) && sameIgnoringCase(known.type, entry.type);
      });
      if (offer == all.end()) offer = all.insert(offer, {entry.lexeme, entry.type, {}, "", pack->name});
      if (offer->description.empty()) offer->description = entry.description;
      for (const std::string& word : entry.words) {
        if (std::ranges::count(offer->words, word) == 0) offer->words.push_back(word);
      }
      for (const Hands hands : {entry.hands(), mirrored(entry.hands())}) {
        if (std::ranges::count(offer->hands, handsName(hands)) == 0)
          offer->hands.emplace_back(handsName(hands));
      }
    }
  }
  return all;
}

}  // namespace

std::string lexiconJson(const Packs& packs) {
  Json report{{"version", 1}, {"gestures", Json::array()}, {"postures", Json::array()}};
  for (const Offer& offer : offers(packs)) {
    report["gestures"].push_back({{"lexeme", offer.lexeme},
                                  {"type", offer.type},
                                  {"hands", offer.hands},
                                  {"description", offer.description},
                                  {"words", offer.words},
                                  {"pack", offer.pack}});
  }
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) report["postures"].push_back(posture.name);
  }
  return jsonText(report, 1) + "\n";
}

std::string lexiconText(const Packs& packs) {
  const std::vector<Offer> all = offers(packs);
  std::size_t width = 0;
  for (const Offer& offer : all) width = std::max(width, offer.lexeme.size() + offer.type.size() + 1);
  std::string text;
  for (const Offer& offer : all) {
    std::vector<std::string> hands;
    hands.reserve(offer.hands.size());
    for (const std::string& name : offer.hands) hands.push_back(lowered(name.substr(0, name.find('_'))));
    text += fmt::format("{:<{}}  {:<17}  {}\n", offer.lexeme + " " + offer.type, width, joined(hands),
                        offer.description);
  }
  std::vector<std::string> postures;
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) postures.push_back(posture.name);
  }
  return postures.empty() ? text : text + "\nPostures: " + joined(postures) + "\n";
}

}  // namespace gestura::impl
