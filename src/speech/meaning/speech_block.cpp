#include "speech/meaning/word_behaviors.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

namespace gestura::impl::inline speech {
namespace {

constexpr std::string_view kSpeechId = "speech";

/// So that a saved script holds short numbers, and the very ones that were played.
Seconds inMilliseconds(Seconds time) { return std::round(time * 1000) / 1000; }

Equation fixAt(std::string_view behavior, SyncPoint point, Seconds time) {
  return {{.behavior = behavior, .point = point}, {.offset = time}};
}

/// `gesture` alone, under the id that blockOf() gives to `placed`.
Block standInFor(const WordBehavior& placed, GestureBehavior gesture, SyncPoint point, Seconds time) {
  gesture.automatic = true;
  const std::string id = fmt::format("g{}", placed.word);
  return {.behaviors = {{id, placed.behavior.line, gesture, placed.behavior.style}},
          .equations = {fixAt(id, point, time)}};
}

std::string markOf(std::size_t word) { return fmt::format("w{}", word); }

std::vector<StrokeWindow> windowsOf(std::span<const WordBehavior> behaviors, std::span<const Word> words,
                                    const Spacing& spacing) {
  std::vector<StrokeWindow> windows;
  for (const WordBehavior& placed : behaviors) {
    if (placed.gesture() != nullptr)
      windows.push_back(spacing.windowOf(*placed.gesture(), words[placed.word]));
  }
  return windows;
}

/// How late a stroke may come. The planner spends slack to keep any neighbour, and no stroke should leave its
/// word for a lesser one.
Seconds deadlineOf(std::span<const StrokeWindow> windows, std::span<const Seconds> strokes, std::size_t i,
                   bool isOnWord) {
  constexpr Seconds kNeighbourly = 1.5;
  const StrokeWindow& window = windows[i];
  const bool followsLesser =
      i > 0 && windows[i - 1].priority < window.priority && strokes[i] - strokes[i - 1] < kNeighbourly;
  return !window.limit || (followsLesser && isOnWord) ? window.latest : *window.limit;
}

}  // namespace

Seconds waitFor(std::span<const WordBehavior> behaviors, std::span<const Word> words, const Spacing& atOnce,
                const Spacing& waiting) {
  constexpr Seconds kSpare = 0.06;  // The hands are seldom just where the spacing takes them to be.
  const std::vector<Seconds> hurried = atOnce.strokeTimes(windowsOf(behaviors, words, atOnce));
  const std::vector<Seconds> eased = waiting.strokeTimes(windowsOf(behaviors, words, waiting));
  Seconds wait = 0;
  std::size_t next = 0;
  for (const WordBehavior& placed : behaviors) {
    const Word& word = words[placed.word];
    if (const GestureBehavior* gesture = placed.gesture()) {
      const std::size_t i = next++;
      if (!gesture->automatic && hurried[i] + kSpare > word.end && hurried[i] > eased[i])
        wait = std::max(wait, hurried[i] - eased[i] + kSpare);
    } else if (std::holds_alternative<HeadBehavior>(placed.behavior.action) &&
               atOnce.firstPeak() > word.end) {
      wait = std::max(wait, atOnce.firstPeak() - windowOn(word, 0).best);
    }
  }
  return std::min(inMilliseconds(wait), waiting.wait());
}

const Word* wordOf(const Block& block, const Behavior& gesture) {
  const auto* speech = std::get_if<SpeechBehavior>(&block.behaviors.front().action);
  const std::string_view id = gesture.id;
  std::size_t index = 0;
  if (speech == nullptr || !id.starts_with('g') ||
      std::from_chars(id.data() + 1, id.data() + id.size(), index).ec != std::errc() ||
      index >= speech->utterance->words.size())
    return nullptr;
  const Word& word = speech->utterance->words[index];
  const auto after = std::ranges::upper_bound(speech->marks, word.offset, {}, &SpeechBehavior::Mark::offset);
  return after != speech->marks.begin() && std::prev(after)->id == markOf(index) ? &word : nullptr;
}

Block blockOf(std::string text, std::shared_ptr<const Utterance> utterance,
              std::span<const WordBehavior> behaviors, const Spacing& spacing, Seconds start) {
  const std::span<const Word> words = utterance->words;
  const std::vector<StrokeWindow> windows = windowsOf(behaviors, words, spacing);
  const std::vector<Seconds> strokes = spacing.strokeTimes(windows);

  Block block{.behaviors = {{.id = kSpeechId}}};
  SpeechBehavior speech{std::move(text), {}, std::move(utterance)};
  std::map<std::string, int> uses;
  std::size_t next = 0;
  for (const WordBehavior& placed : behaviors) {
    const Word& word = words[placed.word];
    if (speech.marks.empty() || speech.marks.back().offset != word.offset)
      speech.marks.push_back({markOf(placed.word), word.offset});
    Behavior& behavior = block.behaviors.emplace_back(placed.behavior);
    const auto name = [&](char prefix) {
      const std::string id = fmt::format("{}{}", prefix, placed.word);
      behavior.id = ++uses[id] > 1 ? fmt::format("{}_{}", id, uses[id]) : id;
    };
    const auto tie = [&](SyncPoint point, Seconds time) {
      const TimeRef mark{
          .behavior = kSpeechId, .offset = inMilliseconds(time - word.start), .mark = speech.marks.back().id};
      block.equations.push_back({{.behavior = behavior.id, .point = point}, mark, behavior.line});
    };
    if (auto* gesture = std::get_if<GestureBehavior>(&behavior.action)) {
      name('g');
      // One that is expected late is asked for on its word all the same, since the hands may be nearer by
      // then.
      const Seconds stroke = std::min(strokes[next], windowOn(word, word.end).latest);
      gesture->slack = inMilliseconds(deadlineOf(windows, strokes, next, stroke == strokes[next]) - stroke);
      gesture->automatic |= placed.isImplied;
      tie(kStroke, stroke);
      ++next;
    } else if (std::holds_alternative<HeadBehavior>(behavior.action)) {
      name('h');
      tie(kStroke, std::max(windowOn(word, spacing.firstPeak()).best, spacing.firstPeak()));
    } else if (std::holds_alternative<AnimationBehavior>(behavior.action)) {
      name('a');
      tie(kStart, word.start);
    } else {
      constexpr Seconds kAfterWord = 0.7;  // A face or a look arrives with its word, and outlasts it.
      name(std::holds_alternative<GazeBehavior>(behavior.action) ? 'z' : 'f');
      const Seconds ready = std::max(word.start, spacing.firstPeak());
      tie(kReady, ready);
      tie(kRelax, std::max(word.end, ready) + kAfterWord);
    }
  }
  block.behaviors.front().action = std::move(speech);
  if (spacing.onset() != Onset::Delayed)
    block.equations.push_back(fixAt(kSpeechId, kStart, start + spacing.wait()));
  return block;
}

Block blockAt(const WordBehavior& placed, Seconds time) {
  if (placed.gesture() != nullptr) {
    GestureBehavior gesture = *placed.gesture();
    gesture.slack = gesture.automatic ? 0.3 : 0.7;
    return standInFor(placed, gesture, kStroke, time);
  }
  if (std::holds_alternative<AnimationBehavior>(placed.behavior.action))
    return {.behaviors = {{"b", placed.behavior.line, placed.behavior.action, placed.behavior.style}}};
  const bool isHead = std::holds_alternative<HeadBehavior>(placed.behavior.action);
  Block block{.behaviors = {placed.behavior}, .equations = {fixAt("b", isHead ? kStroke : kReady, time)}};
  block.behaviors.front().id = "b";
  if (!isHead) block.equations.push_back(fixAt("b", kRelax, time + 1));
  return block;
}

Block holdBeforeStroke(const WordBehavior& placed, Seconds start, Seconds relax) {
  GestureBehavior gesture = *placed.gesture();
  gesture.holdsReady = true;
  gesture.priority = std::numeric_limits<int>::min();
  gesture.postStrokeHold = 0;
  gesture.target = {};  // Only a stroke is aimed.
  Block block = standInFor(placed, gesture, kStart, start);
  block.equations.push_back(fixAt(block.behaviors.front().id, kRelax, relax));
  return block;
}

Block holdAfterStroke(const WordBehavior& placed, Seconds stroke) {
  GestureBehavior gesture = *placed.gesture();
  gesture.slack = 0.15;
  gesture.postStrokeHold = std::max(gesture.postStrokeHold, 0.4);
  return standInFor(placed, gesture, kStroke, stroke);
}

}  // namespace gestura::impl::inline speech
