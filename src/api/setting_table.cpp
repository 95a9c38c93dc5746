#include <fmt/core.h>

#include "api/character_state.hpp"
#include "core/text.hpp"
#include "formats/clip/mask_parts.hpp"
#include "speech/text/language.hpp"
#include "voice/embedded_voice.hpp"

// Every key of --set, and what its value means.
namespace gestura::impl {
namespace {

struct Assignment {
  CharacterSettings& to;
  std::string_view key;
  std::string_view value;

  [[noreturn]] void reject(std::string_view wanted) const {
    throw Error(fmt::format("the setting {} is \"{}\" and must be {}", key, value, wanted));
  }

  bool flag() const {
    const std::optional<bool> on = parseSwitch(value);
    if (!on) reject("true or false");
    return *on;
  }

  float number(double least = 0, double most = 1, std::string_view wanted = "a number from 0 to 1") const {
    const std::optional<double> number = parseNumber(value);
    if (!number || *number < least || *number > most) reject(wanted);
    return static_cast<float>(*number);
  }

  /// Nothing for none.
  std::optional<Hands> hands(bool mayBeBoth) const {
    if (value.empty() || sameIgnoringCase(value, "none")) return std::nullopt;
    const std::optional<Hands> hands = handsNamed(value);
    if (!hands || (hands == Hands::Both && !mayBeBoth))
      reject(mayBeBoth ? "left, right, both or none" : "left or right");
    return hands;
  }

  Mask mask() const {
    Mask mask;
    for (const std::string_view name : split(value, ",")) {
      std::string plain(name);
      std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '_'; });
      const auto part = std::ranges::find_if(
          kMaskParts, [&](const auto& known) { return sameIgnoringCase(known.first, plain); });
      if (part == std::end(kMaskParts))
        reject("some of mouth, face, eyes, head and lowerBody, with commas between");
      mask.*part->second = true;
    }
    return mask;
  }
};

template <bool PlanSettings::* kSwitch>
void setSwitch(const Assignment& a) {
  a.to.plan.*kSwitch = a.flag();
}

template <float PartWeights::*... kParts>
void setWeight(const Assignment& a) {
  ((a.to.weights.*kParts = a.number()), ...);
}

void setMoodMap(const Assignment& a) { a.to.moodMaps[nameKey(a.key.substr(kDefaultMap.size()))] = a.value; }

void setPolicy(const Assignment& a) {
  const bool first = sameIgnoringCase(a.value, "first");
  if (!first && !sameIgnoringCase(a.value, "random")) a.reject("first or random");
  a.to.policy = first ? GesturePolicy::First : GesturePolicy::Random;
}

void setDominantHand(const Assignment& a) {
  const std::optional<Hands> hand = a.hands(false);
  a.to.dominantHand = hand ? std::optional(hand == Hands::Left ? kLeft : kRight) : std::nullopt;
}

void setAttention(const Assignment& a) {
  constexpr std::string_view kNames[] = {"idle", "listening", "thinking"};
  const auto* name =
      std::ranges::find_if(kNames, [&](std::string_view known) { return sameIgnoringCase(known, a.value); });
  if (name == std::end(kNames)) a.reject("idle, listening or thinking");
  a.to.attention = static_cast<Attention>(name - kNames);
}

void setView(const Assignment& a) {
  if (a.value.empty() || sameIgnoringCase(a.value, "none")) return a.to.view.reset();
  const std::string_view sizes = sameIgnoringCase(a.value, "bust")    ? "0.85 0.24 0.42"
                                 : sameIgnoringCase(a.value, "waist") ? "1.2 0.45 0.45"
                                                                      : a.value;
  std::vector<float> metres;
  for (const std::string_view size : split(sizes, " ,"))
    metres.push_back(static_cast<float>(parseNumber(size).value_or(-1)));
  if (metres.size() != 3 || metres[0] < 0.5F || std::ranges::min(metres) < 0.1F ||
      std::ranges::max(metres) > 10)
    a.reject(
        "bust, waist, none, or the view's width (0.5 to 10) and how far it reaches below and above the "
        "shoulders (0.1 to 10), in metres");
  a.to.view = View{metres[0], metres[1], metres[2]};
}

/// Also takes a tag with a region, such as "es-MX".
void setLanguage(const Assignment& a) {
  const std::string code = lowered(a.value.substr(0, a.value.find_first_of("-_")));
  if (builtinLanguage(code).empty() && !code.empty() && code != "auto")
    a.reject("auto, en, es, fr, de, ja or zh");
  a.to.language = builtinLanguage(code);
}

void setVoice(const Assignment& a) {
  const auto index = static_cast<std::size_t>(
      std::ranges::find_if(kVoiceNames,
                           [&](std::string_view name) { return sameIgnoringCase(name, a.value); }) -
      kVoiceNames.begin());
  const std::optional<bool> isOn = parseSwitch(a.value);
  if (index == kVoiceNames.size() && !isOn)
    a.reject("true, false, or one of " +
             joined(std::vector<std::string>(kVoiceNames.begin(), kVoiceNames.end())));
  a.to.voice = !isOn ? embeddedVoice(index) : *isOn ? embeddedVoice() : nullptr;
}

constexpr std::string_view kSpeakerPrefix = "speaker.";

const SpeakerDial* dialNamed(std::string_view key) {
  const SpeakerDial* dial = std::ranges::find_if(kSpeakerDials, [&](const SpeakerDial& known) {
    return sameIgnoringCase(key, fmt::format("{}{}", kSpeakerPrefix, known.name));
  });
  return dial != std::end(kSpeakerDials) ? dial : nullptr;
}

void setSpeakerDial(const Assignment& a) {
  const SpeakerDial& dial = *dialNamed(a.key);
  a.to.speakerDials.emplace_back(
      dial.value,
      a.number(dial.least, dial.most, fmt::format("a number from {} to {}", dial.least, dial.most)));
}

template <Seconds ClipSettings::* kMargin>
void setClipMargin(const Assignment& a) {
  // In whole microseconds, since a float of 0.3 is a little more, and would cost a frame.
  a.to.clip.*kMargin = std::round(1e6 * a.number(0, 60, "a number of seconds from 0 to 60")) / 1e6;
  a.to.clip.fitsAudio = true;
}

struct Key {
  std::string_view name;
  void (*assign)(const Assignment&);
  bool isLive = false;
};

constexpr Key kKeys[] = {
    {"gesturePolicy", setPolicy},
    {"emotion", [](const Assignment& a) { a.to.emotion = a.value; }, true},
    {"restraint", [](const Assignment& a) { a.to.restraint = a.number(); }},
    {"busyHand", [](const Assignment& a) { a.to.busyHand = a.hands(true); }, true},
    {"dominantHand", setDominantHand, true},
    {"speaker",
     [](const Assignment& a) { a.to.speaker = a.value.empty() ? Speaker().name : std::string(a.value); }},
    {"attention", setAttention, true},
    {"lookAt", [](const Assignment& a) { a.to.lookAt = a.value; }},
    {"language", setLanguage},
    {"keepInFrame", setView},
    {"mask", [](const Assignment& a) { a.to.mask = a.mask(); }},
    {"weight.mouth", setWeight<&PartWeights::mouth>, true},
    {"weight.face", setWeight<&PartWeights::face>, true},
    {"weight.eyes", setWeight<&PartWeights::eyes>, true},
    {"weight.head", setWeight<&PartWeights::head>, true},
    {"weight.spine", setWeight<&PartWeights::spine>, true},
    {"weight.leftArm", setWeight<&PartWeights::leftArm>, true},
    {"weight.rightArm", setWeight<&PartWeights::rightArm>, true},
    {"weight.arms", setWeight<&PartWeights::leftArm, &PartWeights::rightArm>, true},
    {"weight.lowerBody", setWeight<&PartWeights::lowerBody, &PartWeights::hostedLowerBody>, true},
    {"emote.squash", [](const Assignment& a) { a.to.squash = a.flag(); }},
    {"emote.limbVolume", [](const Assignment& a) { a.to.limbVolume = a.flag(); }},
    {"speech.delay", [](const Assignment& a) { a.to.delaySpeech = a.flag(); }},
    {"speech.voice", setVoice},
    {"clip.fitAudio", [](const Assignment& a) { a.to.clip.fitsAudio = a.flag(); }},
    {"clip.leadIn", setClipMargin<&ClipSettings::leadIn>},
    {"clip.tail", setClipMargin<&ClipSettings::tail>},
    {"clip.additive", [](const Assignment& a) { a.to.clip.isAdditive = a.flag(); }},
    {"clip.upperBody", [](const Assignment& a) { a.to.clip.isUpperBody = a.flag(); }},
    {kDefaultMap, [](const Assignment& a) { a.to.defaultMap = a.value; }},
    {"gestureMapEmphatic", setMoodMap},
    {"gestureMapMeek", setMoodMap},
    {"gestureRequest.gestureSpeedThreshold",
     [](const Assignment& a) {
       a.to.plan.gestureSpeedThreshold = a.number(0.01, 1000, "a speed from 0.01 to 1000 m/s");
     }},
    {"gestureRequest.autoGestureTransition", setSwitch<&PlanSettings::autoGestureTransition>},
    {"gestureRequest.enableTransitionToStroke", setSwitch<&PlanSettings::enableTransitionToStroke>},
    {"gestureRequest.matchingSpeed", setSwitch<&PlanSettings::matchingSpeed>},
    {"gestureRequest.matchingHandness", setSwitch<&PlanSettings::matchingHandness>},
    {"gestureRequest.gestureLog", setSwitch<&PlanSettings::gestureLog>},
};

}  // namespace

void assignSetting(CharacterSettings& settings, std::string_view key, std::string_view value, bool isLive) {
  key = trimmed(key);
  const Key* known =
      std::ranges::find_if(kKeys, [&](const Key& row) { return sameIgnoringCase(row.name, key); });
  static constexpr Key kAnyMoodMap{"", setMoodMap};
  if (known == std::end(kKeys) && sameIgnoringCase(key.substr(0, kDefaultMap.size()), kDefaultMap))
    known = &kAnyMoodMap;
  static constexpr Key kAnyDial{"", setSpeakerDial};
  if (known == std::end(kKeys) && dialNamed(key) != nullptr) known = &kAnyDial;
  if (known == std::end(kKeys)) {
    std::vector<std::string> names;
    for (const Key& row : kKeys) names.emplace_back(row.name);
    for (const SpeakerDial& dial : kSpeakerDials)
      names.push_back(fmt::format("{}{}", kSpeakerPrefix, dial.name));
    throw Error(fmt::format("unknown setting \"{}\"{}", key, suggestion(key, names, 1)));
  }
  if (isLive && !known->isLive)
    throw Error(
        fmt::format("the setting {} is fixed once a character is made; only busyHand, dominantHand, emotion, "
                    "attention and "
                    "the weights can change",
                    key));
  known->assign({settings, key, trimmed(value)});
}

}  // namespace gestura::impl
