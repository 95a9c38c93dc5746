#include "speaker/learn/portrait.hpp"

#include "core/text.hpp"
#include "speaker/talk.hpp"

namespace gestura::impl::inline speaker {
namespace {

/// What is said of a dial that is below `low`, between, or above `high`.
struct Wording {
  std::string_view dial;
  float low;
  float high;
  std::array<std::string_view, 3> words;
};

constexpr Wording kHandWords[] = {
    {"gestures", 0.3F, 0.85F, {"seldom raised", "raised much of the time", "raised nearly all the time"}},
    {"twoHands", 0.3F, 0.85F, {"one at a time", "", "both together"}},
    {"handedness", 0, 0.2F, {"led by the left", "led by either", "led by the right"}},
    {"height", -0.35F, 0.35F, {"low", "at the waist", "high"}},
    {"width", -0.35F, 0.35F, {"close together", "", "wide apart"}},
    {"elbows", -0.5F, 0.4F, {"elbows in", "", "elbows out"}},
    {"palm", -0.35F, 0.35F, {"palms up", "", "palms down"}},
    {"openness", -0.35F, 0.35F, {"fingers curled", "", "fingers open"}},
    {"gather", -0.4F, 0.4F, {"hanging between phrases", "", "waiting in front between phrases"}}};

constexpr Wording kStrokeWords[] = {{"size", 0.7F, 1.25F, {"small", "of middling size", "large"}},
                                    {"tempo", 0.85F, 1.15F, {"slow", "at an easy pace", "quick"}},
                                    {"beats", 0.55F, 0.9F, {"few", "", "many"}}};

constexpr Wording kStanceWords[] = {
    {"stoop", -0.35F, 0.25F, {"chest out", "upright", "bent forwards"}},
    {"sway", 0.65F, 1.3F, {"nearly still", "swaying a little", "swaying much"}},
    {"oneLeg", 0.5F, 1.15F, {"on both legs", "", "well over one leg"}},
    {"leg", -0.4F, 0.4F, {"favouring the right leg", "", "favouring the left leg"}},
    {"stance", -0.4F, 0.4F, {"feet together", "", "feet wide"}},
    {"footAhead", -0.4F, 0.4F, {"right foot ahead", "", "left foot ahead"}}};

constexpr Wording kHeadWords[] = {
    {"head", 0.75F, 1.25F, {"moves little", "moves with the words", "moves much"}},
    {"chin", -0.35F, 0.35F, {"chin down", "", "chin up"}},
    {"eyeContact", 0.35F, 0.8F, {"often looks away", "looks away now and then", "keeps to the listener"}},
    {"brows", 0.6F, 1.4F, {"quiet brows", "", "lively brows"}},
    {"smile", -0.1F, 0.3F, {"frowning", "", "smiling"}}};

std::array<float*, 8> dialsOf(Manner& manner) {
  auto& [effort, shape] = manner;
  return {&effort.space,     &effort.weight,  &effort.time,    &effort.flow,
          &shape.horizontal, &shape.vertical, &shape.sagittal, &shape.reach};
}

/// In that order.
constexpr std::string_view kLabanWords[][2] = {
    {"Indirect", "Direct"},     {"Light", "Strong"},   {"Sustained", "Sudden"},     {"Free", "Bound"},
    {"Enclosing", "Spreading"}, {"Sinking", "Rising"}, {"Retreating", "Advancing"}, {"Shrinking", "Growing"}};

/// Squared, in shares of the dial's range.
float dialGap(const SpeakerDial& dial, const Speaker& a, const Speaker& b) {
  const float gap = (a.*dial.value - b.*dial.value) / (dial.most - dial.least);
  return gap * gap;
}

bool isFitted(const FittedDials& fit, std::string_view dial) {
  return std::ranges::count(fit.fitted, dial) > 0;
}

std::vector<std::string> wordsFor(const FittedDials& fit, std::span<const Wording> wordings) {
  std::vector<std::string> words;
  for (const Wording& wording : wordings) {
    const float value =
        fit.speaker.*std::ranges::find(kSpeakerDials, wording.dial, &SpeakerDial::name)->value;
    const std::string_view word = wording.words[value < wording.low ? 0 : value > wording.high ? 2 : 1];
    if (isFitted(fit, wording.dial) && !word.empty()) words.emplace_back(word);
  }
  return words;
}

}  // namespace

Manner mannerOf(const Speaker& speaker) {
  Manner manner;
  const auto cost = [&] {
    const Speaker styled = inManner({}, manner);
    float sum = 0;
    for (const SpeakerDial& dial : kSpeakerDials) sum += dialGap(dial, styled, speaker);
    // Of two descriptions, the plainer.
    for (const float* dial : dialsOf(manner)) sum += 0.02F * *dial * *dial;
    return sum;
  };
  constexpr float kStep = 0.05F;
  for (int sweep = 0; sweep < 40; ++sweep) {
    for (float* dial : dialsOf(manner)) {
      const float from = *dial;
      std::pair best(cost(), from);
      for (const float by : {-kStep, kStep}) {
        *dial = std::clamp(from + by, -1.0F, 1.0F);
        best = std::min(best, {cost(), *dial});
      }
      *dial = best.second;
    }
  }
  return manner;
}

const Speaker& nearestSpeaker(const FittedDials& fit, std::span<const Speaker> others) {
  return *std::ranges::min_element(others, {}, [&](const Speaker& other) {
    float sum = other.posture == fit.speaker.posture ? 0 : 0.6F;
    for (const SpeakerDial& dial : kSpeakerDials)
      sum += isFitted(fit, dial.name) ? dialGap(dial, fit.speaker, other) : 0;
    return sum;
  });
}

std::vector<std::string> portraitOf(const FittedDials& fit, const Manner& manner) {
  std::vector<std::string> sentences;
  const auto say = [&](const char* subject, const std::vector<std::string>& words) {
    if (!words.empty()) sentences.push_back(subject + (": " + joined(words)) + ".");
  };
  std::vector<std::string> hands = wordsFor(fit, kHandWords);
  if (!hands.empty())
    hands.push_back(fit.speaker.posture.empty() ? "resting at the sides"
                                                : "resting in the posture " + fit.speaker.posture);
  say("Hands", hands);
  say("Strokes", wordsFor(fit, kStrokeWords));
  say("Stance", wordsFor(fit, kStanceWords));
  say("Head", wordsFor(fit, kHeadWords));
  Manner own = manner;
  std::array<std::vector<std::string>, 2> laban;
  for (std::size_t i = 0; const float* dial : dialsOf(own)) {
    if (std::abs(*dial) > 0.22F)
      laban[i / 4].push_back(
          std::string(std::abs(*dial) < 0.47F ? "somewhat " : "").append(kLabanWords[i][*dial > 0 ? 1 : 0]));
    ++i;
  }
  for (std::vector<std::string>& words : laban) {
    if (words.empty()) words.emplace_back("neutral");
  }
  say("Effort", laban[0]);
  say("Shape", laban[1]);
  return sentences;
}

}  // namespace gestura::impl::inline speaker
