#include "behavior/vocabulary.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline behavior {
namespace {

constexpr NamedPoint named(SyncPoint point) { return {kSyncNames[point], point}; }

constexpr std::array kSeven{named(kStart),     named(kReady), named(kStrokeStart), named(kStroke),
                            named(kStrokeEnd), named(kRelax), named(kEnd)};
constexpr std::array kFour{named(kStart), named(kReady), named(kRelax), named(kEnd)};
constexpr std::array kFace{named(kStart), NamedPoint{"attackPeak", kReady}, named(kRelax), named(kEnd)};
constexpr std::array kTwo{named(kStart), named(kEnd)};

struct Entry {
  std::string_view element;
  std::span<const NamedPoint> points;
};

Entry entryOf(const GestureBehavior& gesture) {
  if (gesture.holdsReady) return {kHoldElement, kFour};
  return {gesture.lexeme == kPointingLexeme && !gesture.target.empty() ? "pointing" : "gesture", kSeven};
}
Entry entryOf(const AnimationBehavior& /*animation*/) { return {"animation", kSeven}; }
Entry entryOf(const PostureBehavior& posture) {
  return posture.shift ? Entry{"postureShift", kTwo} : Entry{"posture", kFour};
}
Entry entryOf(const PhraseBehavior& /*phrase*/) { return {"phrase", kTwo}; }
Entry entryOf(const HeadBehavior& /*head*/) { return {"head", kSeven}; }
Entry entryOf(const GazeBehavior& gaze) {
  if (gaze.headOnly) return {"headDirectionShift", kTwo};
  return gaze.shift ? Entry{"gazeShift", kTwo} : Entry{"gaze", kFour};
}
Entry entryOf(const FaceBehavior& face) {
  if (face.shift) return {"faceShift", kTwo};
  return {face.units.size() != 1 ? "face" : face.units[0].lexeme.empty() ? "faceFacs" : "faceLexeme", kFace};
}
Entry entryOf(const SpeechBehavior& /*speech*/) { return {"speech", kTwo}; }
Entry entryOf(const WaitBehavior& /*wait*/) { return {"wait", kTwo}; }
Entry entryOf(const InterruptBehavior& /*interrupt*/) { return {"interrupt", kTwo}; }
Entry entryOf(const ActivateBehavior& /*activate*/) { return {"activate", kTwo}; }

Entry lookUp(const Behavior& behavior) {
  return std::visit([](const auto& action) { return entryOf(action); }, behavior.action);
}

}  // namespace

std::string_view elementOf(const Behavior& behavior) { return lookUp(behavior).element; }
std::span<const NamedPoint> pointsOf(const Behavior& behavior) { return lookUp(behavior).points; }

Seconds timeOfMark(const SpeechBehavior& speech, const SpeechBehavior::Mark& mark) {
  if (mark.time) return *mark.time;
  const std::vector<Word>& words = speech.utterance->words;
  const auto next = std::ranges::lower_bound(words, mark.offset, {}, &Word::offset);
  if (next == words.begin()) return words.empty() ? 0 : next->start;
  const auto isSpace = [&](std::size_t at) {
    return trimmed(std::string_view(speech.text).substr(at, 1)).empty();
  };
  const bool clings = !isSpace(mark.offset - 1) && isSpace(mark.offset);
  return clings || next == words.end() ? (next - 1)->end : next->start;
}

Seconds durationOf(const SpeechBehavior& speech) {
  Seconds duration = speech.utterance->duration;
  for (const SpeechBehavior::Mark& mark : speech.marks) duration = std::max(duration, mark.time.value_or(0));
  return duration;
}

std::optional<float> placeIn(std::string_view text) {
  if (sameIgnoringCase(text, "left")) return 1;
  if (sameIgnoringCase(text, "right")) return -1;
  if (sameIgnoringCase(text, "center") || sameIgnoringCase(text, "centre")) return 0;
  const std::optional<double> number = parseNumber(text);
  return number && std::abs(*number) <= 1 ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

}  // namespace gestura::impl::inline behavior
