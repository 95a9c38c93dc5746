#include "live/session/character/event_publisher.hpp"

#include <pugixml.hpp>

namespace gestura::live {

std::string EventPublisher::eventText(const char* type, Json event, std::string_view members) const {
  event["type"] = type;
  event["character"] = character_;
  std::string text = jsonText(event);
  if (members.empty()) return text;
  text.back() = ',';
  text.reserve(text.size() + members.size() + 1);
  text.append(members).push_back('}');
  return text;
}

void EventPublisher::publish(Topic topic, const char* type, Json event, std::string_view members) const {
  if (isWanted(topic)) subscriptions_->publish(character_, topic, eventText(type, std::move(event), members));
}

void EventPublisher::publishFeedback(const std::string& xml) {
  pugi::xml_document document;
  document.load_string(xml.c_str());
  const pugi::xml_node root = document.document_element();
  const std::string element = root.name();
  const bool predicts = element == "predictionFeedback";
  const std::string id = (predicts ? root.child("bml") : root).attribute("id").value();

  constexpr std::string_view kEnd = ":end";
  if (predicts) openBlocks_.insert(id);
  if (element == "blockProgress" && id.ends_with(kEnd))
    openBlocks_.erase(id.substr(0, id.size() - kEnd.size()));
  soundsMayDiffer_ = true;
  publish(kFeedback, "feedback", {{"xml", xml}, {"element", element}, {"id", id}});
}

void EventPublisher::forgetBlocks() {
  openBlocks_.clear();
  soundsMayDiffer_ = true;
}

void EventPublisher::publishSounds(const Character& character) {
  if (!std::exchange(soundsMayDiffer_, false)) return;
  std::vector<SpokenAudio> sounds = character.sounds();
  for (DeferredSound& deferred : character.deferredSounds(character.time())) {
    if (deferred.sound.samples) sounds.push_back(std::move(deferred.sound));
  }
  const auto eventOf = [](const SpokenAudio& sound) {
    return Json{{"id", sound.id}, {"start", sound.start}, {"end", sound.end}};
  };
  for (SpokenAudio& old : sounds_) {
    if (old.end <= character.time() || std::ranges::count(sounds, old.samples, &SpokenAudio::samples) > 0)
      continue;
    old.end = character.time();
    old.start = std::min(old.start, old.end);
    publish(kSound, "sound", eventOf(old));
  }
  for (const SpokenAudio& sound : sounds) {
    const auto old = std::ranges::find(sounds_, sound.samples, &SpokenAudio::samples);
    const bool isNew = old == sounds_.end();
    if (!isWanted(kSound) || (!isNew && old->start == sound.start && old->end == sound.end)) continue;
    publish(kSound, "sound", eventOf(sound), isNew ? R"("wav":")" + toBase64(sound.wav()) + '"' : "");
  }
  sounds_ = std::move(sounds);
}

}  // namespace gestura::live
