#include "speech/meaning/accents.hpp"

#include <fmt/core.h>

#include <map>

namespace gestura::impl::inline speech {
namespace {

constexpr std::string_view kSpeechId = "speech";

std::string idOf(std::string_view prefix, const Accent& accent) {
  return fmt::format("{}{}", prefix, accent.word);
}

Equation fixAt(std::string behavior, SyncPoint point, Seconds time) {
  return {{.behavior = std::move(behavior), .point = point}, {.offset = time}};
}

Behavior standInFor(const Accent& accent) {
  Behavior behavior = accent.behavior;
  behavior.id = idOf("g", accent);
  std::get<GestureBehavior>(behavior.action).automatic = true;
  return behavior;
}

class BlockWriter {
 public:
  BlockWriter(std::string text, std::shared_ptr<const Utterance> utterance) : words_(utterance->words) {
    block_.behaviors.push_back(
        {.id = std::string(kSpeechId), .action = SpeechBehavior{std::move(text), {}, std::move(utterance)}});
  }

  void addGesture(const Accent& accent, Seconds stroke, const Slot& slot) {
    std::get<GestureBehavior>(add(accent, "g").action).slack = inMilliseconds(slot.latest - stroke);
    tie(kStroke, accent, stroke);
  }

  /// A head peaks with the word. A face or a look arrives with it, and lasts a little longer.
  void addOther(const Accent& accent, Seconds notBefore) {
    constexpr Seconds kLingering = 0.7;
    const Word& word = words_[accent.word];
    if (std::holds_alternative<HeadBehavior>(accent.behavior.action)) {
      add(accent, "h");
      tie(kStroke, accent, std::max(slotOn(word, {}, notBefore).best, notBefore));
      return;
    }
    add(accent, std::holds_alternative<GazeBehavior>(accent.behavior.action) ? "z" : "f");
    const Seconds ready = std::max(word.start, notBefore);
    tie(kReady, accent, ready);
    tie(kRelax, accent, std::max(word.end, ready) + kLingering);
  }

  Block finish() && { return std::move(block_); }

 private:
  /// So that a saved script holds short numbers, and the very ones that were played.
  static Seconds inMilliseconds(Seconds time) { return std::round(time * 1000) / 1000; }

  Behavior& add(const Accent& accent, std::string_view prefix) {
    Behavior& behavior = block_.behaviors.emplace_back(accent.behavior);
    const int before = onWord_[{accent.word, prefix}]++;
    behavior.id =
        fmt::format("{}{}{}", prefix, accent.word, before > 0 ? fmt::format("_{}", before + 1) : "");
    return behavior;
  }

  void tie(SyncPoint point, const Accent& accent, Seconds time) {
    const Word& word = words_[accent.word];
    auto& marks = std::get<SpeechBehavior>(block_.behaviors.front().action).marks;
    if (marks.empty() || marks.back().offset != word.offset)
      marks.push_back({idOf("w", accent), word.offset});
    const Behavior& subject = block_.behaviors.back();
    block_.equations.push_back({{.behavior = subject.id, .point = point},
                                {.behavior = std::string(kSpeechId),
                                 .offset = inMilliseconds(time - word.start),
                                 .mark = marks.back().id},
                                subject.line});
  }

  std::span<const Word> words_;
  Block block_;
  std::map<std::pair<std::size_t, std::string_view>, int> onWord_;
};

}  // namespace

Block blockOf(std::string text, std::shared_ptr<const Utterance> utterance, std::span<const Accent> accents,
              const Cueing& cueing) {
  std::vector<Slot> slots;
  for (const Accent& accent : accents) {
    if (accent.gesture() != nullptr)
      slots.push_back(slotOn(utterance->words[accent.word], accent.footprint, cueing.notBefore));
  }
  const std::vector<Seconds> strokes = strokeTimes(slots);
  BlockWriter writer(std::move(text), std::move(utterance));
  std::size_t next = 0;
  for (const Accent& accent : accents) {
    if (accent.gesture() == nullptr) {
      writer.addOther(accent, cueing.start ? kQuickestStroke : cueing.notBefore);
    } else {
      writer.addGesture(accent, strokes[next], slots[next]);
      ++next;
    }
  }
  Block block = std::move(writer).finish();
  if (cueing.start) block.equations.push_back(fixAt(std::string(kSpeechId), kStart, *cueing.start));
  return block;
}

Block poiseOf(std::string id, const Accent& accent, Seconds ready, Seconds givesUp) {
  constexpr Seconds kNeverReached = 5;
  Behavior gesture = standInFor(accent);
  Block block{.id = std::move(id)};
  block.equations = {fixAt(gesture.id, kReady, ready), fixAt(gesture.id, kStroke, givesUp + kNeverReached),
                     fixAt("giveUp", kStart, givesUp)};
  block.behaviors = {std::move(gesture), {.id = "giveUp", .action = InterruptBehavior{block.id}}};
  return block;
}

Block lingeringStroke(const Accent& accent, Seconds stroke) {
  Behavior behavior = standInFor(accent);
  auto& gesture = std::get<GestureBehavior>(behavior.action);
  gesture.slack = 0.15;
  gesture.postStrokeHold = std::max(gesture.postStrokeHold, 0.4);
  return {.behaviors = {behavior}, .equations = {fixAt(behavior.id, kStroke, stroke)}};
}

}  // namespace gestura::impl::inline speech
