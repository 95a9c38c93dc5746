#include "speech/meaning/behavior_selector.hpp"

#include <map>

#include "core/random.hpp"
#include "core/text.hpp"
#include "gesture/asset/lookup.hpp"
#include "speech/senses/text_analysis.hpp"

namespace gestura::impl::inline speech {
namespace {

/// From this weight a gesture is worth a hurry, or a change of hands.
constexpr float kStrong = 0.8F;
constexpr float kVivid = 0.9F;
constexpr float kListWeight = 0.78F;
constexpr float kBreaksRest = 0.7F;
constexpr float kEmphatic = 0.72F;  // The strength of an accent.
constexpr double kFewestWordsPerGesture = 3.3;
constexpr std::size_t kRemembered = 3;
constexpr std::size_t kCloseBy = 4;  // Words.

std::string nameOf(const GestureBehavior& gesture) {
  return nameKey(fmt::format("{} {}", gesture.lexeme, gesture.type));
}

/// One suggestion, or the items of a list, which are accepted together. The first has the weight.
using Group = std::vector<Suggestion>;

/// Accepts suggestions in order of weight, wherever the gestures already accepted leave room.
struct BehaviorSelector {
  struct Entry : WordBehavior {
    mutable std::optional<StrokeWindow> window;  ///< Found when first needed, since that fits the gesture.
  };
  using ByWord = std::multimap<std::size_t, Entry>;
  enum Use : std::uint8_t { kRest, kWeight, kBeat, kHead, kUseCount };

  std::span<const Word> words;
  TextAnalysis analysis;
  const Triggers& triggers;
  const Spacing& spacing;
  const Chooser& chooser;
  GestureHistory& history;
  float restraint = chooser.restraint;
  std::vector<bool> resting = std::vector<bool>(words.size());
  ByWord gestures;
  ByWord others;

  std::vector<WordBehavior> select(const TaggedLine& line) && {
    keepReplies();
    planRests();
    chooseGestures();
    for (const auto& [word, entry] : gestures) {
      history.lexemes.push_back(nameOf(*entry.gesture()));
      if (history.lexemes.size() > kRemembered) history.lexemes.erase(history.lexemes.begin());
    }
    for (const std::size_t word : line.forbidden) {
      gestures.erase(word);
      std::erase_if(analysis.suggestions,
                    [&](const Suggestion& suggested) { return suggested.word == word; });
    }
    for (const WordBehavior& placed : line.tagged) {
      if (placed.gesture() != nullptr) {
        addTagged(placed);
      } else {
        others.emplace(placed.word, Entry{placed});
      }
    }
    chooseHeadsAndFaces();
    gestures.merge(others);
    std::vector<WordBehavior> behaviors;
    behaviors.reserve(gestures.size());
    for (auto& [word, entry] : gestures) behaviors.push_back({word, std::move(entry.behavior)});
    return behaviors;
  }

  /// The gestures around a tag stay, the weightiest first, where they leave it room and do not repeat it.
  void addTagged(const WordBehavior& tagged) {
    constexpr std::size_t kAround = 6;
    const std::size_t word = tagged.word;
    std::vector<Entry> lifted;
    for (auto entry = gestures.lower_bound(word - std::min(word, kAround));
         entry != gestures.end() && entry->first <= word + kAround;) {
      const GestureBehavior& gesture = *entry->second.gesture();
      const bool repeats =
          entry->first == word || (entry->first + kCloseBy >= word && entry->first <= word + kCloseBy &&
                                   nameOf(gesture) == nameOf(*tagged.gesture()));
      if (gesture.automatic && !repeats) lifted.push_back(entry->second);
      const bool goes = gesture.automatic || (repeats && gesture.priority < tagged.gesture()->priority);
      entry = goes ? gestures.erase(entry) : std::next(entry);
    }
    gestures.emplace(word, Entry{tagged});
    for (const int priority : {1, 0, -1}) {
      for (const Entry& entry : lifted) {
        if (entry.gesture()->priority != priority || (priority < 1 && !isClear(entry.word, 2))) continue;
        const auto added = gestures.emplace(entry.word, entry);
        if (!hasRoom(added, priority > 0 ? Join::Partial : Join::Whole)) gestures.erase(added);
      }
    }
  }

  /// Tied to the word, so that restraint removes gestures without changing the others' luck.
  Random chance(std::size_t word, Use use) const {
    return Random(scramble(chooser.seed) + word * kUseCount + use);
  }

  /// A greeting or a no needs neither room nor credit, unless its gesture is made close by anyway.
  void keepReplies() {
    for (const Suggestion& suggested : analysis.suggestions) {
      const std::size_t word = suggested.word;
      if (!suggested.keep || !suggested.gesture || suggested.weight < 0.9F * restraint) continue;
      const auto covers = [&](const auto& entry) {
        return entry.first == word || nameOf(*entry.second.gesture()) == nameOf(*suggested.gesture);
      };
      if (std::any_of(gestures.lower_bound(word - std::min(word, kCloseBy)),
                      gestures.upper_bound(word + kCloseBy), covers))
        continue;
      GestureBehavior gesture = *suggested.gesture;
      gesture.priority = 1;
      gestures.emplace(word, Entry{{word, {.action = gesture}}});
    }
  }

  /// Every few clauses the hands are given time to come down, and stay down.
  void planRests() {
    constexpr Seconds kRestLength = 2.8;
    Seconds due = history.untilRest;
    Seconds until = -1;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Seconds time = words[i].start - words.front().start;
      if (time >= due && analysis.tokens[i].opensClause) {
        until = time + kRestLength;
        due = until + chance(i, kRest).between(4, 8);
      }
      resting[i] = time < until;
    }
    for (const Suggestion& suggested : analysis.suggestions) {
      if (suggested.weight >= kBreaksRest) resting[suggested.word] = false;
    }
    history.untilRest = due - (words.back().end - words.front().start);
  }

  /// A gesture that the last few words have already called for, as strongly, matters less each time.
  float freshWeight(std::size_t index) const {
    constexpr std::size_t kRecentWords = 16;
    const Suggestion& suggested = analysis.suggestions[index];
    float weight = suggested.weight;
    if (suggested.isLiteral) return weight;  // An idea that comes back brings its gesture back.
    for (std::size_t i = index; i-- > 0;) {
      const Suggestion& earlier = analysis.suggestions[i];
      if (earlier.word + kRecentWords <= suggested.word) break;
      const bool same = earlier.gesture && earlier.gesture->lexeme == suggested.gesture->lexeme &&
                        earlier.gesture->type == suggested.gesture->type;
      if (same && earlier.weight >= suggested.weight) weight *= 0.82F;
    }
    return weight;
  }

  float liking(const GestureBehavior& gesture) const {
    const auto found = chooser.leanings.likes.find(gesture.lexeme);
    return found != chooser.leanings.likes.end() ? found->second : 0;
  }

  bool isLeftToSpeaker(const GestureBehavior& gesture) const {
    if (!chooser.speakerBeats || liking(gesture) > 0) return false;
    const Pack* pack = findGesture(triggers.packs(), {gesture.lexeme, gesture.type}).pack;
    return pack != nullptr && pack->isBuiltin();
  }

  bool isEmphatic(std::size_t word) const {
    return analysis.emphasised[word] || (words[word].accent && words[word].accent->strength >= kEmphatic);
  }

  /// The voice stresses a word close by far more, so a stroke here would take the hands from that one.
  bool isOvershadowed(const Suggestion& suggested) const {
    const std::size_t word = suggested.word;
    if (!words[word].accent || analysis.emphasised[word]) return false;
    constexpr std::size_t kSentence = 10;
    constexpr std::size_t kBeside = 2;
    const float own = words[word].accent->strength;
    for (std::size_t i = word - std::min(word, kSentence); i < std::min(word + kSentence + 1, words.size());
         ++i) {
      // A gesture that the word calls for strongly gives way only to a neighbour, or to a great contrast.
      const bool isBeside = i + kBeside >= word && i <= word + kBeside;
      const float contrast = suggested.weight < kStrong || isBeside ? 0.2F : 0.42F;
      if (isEmphatic(i) && words[i].accent && words[i].accent->strength > own + contrast) return true;
    }
    return false;
  }

  /// A gesture is as forceful as its word is said.
  Style styleOf(std::size_t word) const {
    Style style;
    const float heard =
        words[word].accent ? std::round(14 * (std::max(words[word].accent->strength, 0.2F) - 0.48F)) / 10 : 0;
    const float force = analysis.emphasised[word] ? std::max(heard, 0.4F) : heard;
    for (const Side side : kSides) {
      style[side].effort.weight = force;
      style[side].shape.reach = force;
    }
    return style;
  }

  std::vector<Group> rankedGroups() const {
    std::vector<Group> groups = analysis.lists;
    for (Group& list : groups) list[0].weight = kStrong + 0.04F;
    std::vector<float> stress = analysis.stress;
    for (std::size_t i = 0; i < analysis.suggestions.size(); ++i) {
      const Suggestion& suggested = analysis.suggestions[i];
      if (!suggested.gesture) continue;
      const float liked = liking(*suggested.gesture);
      if (isOvershadowed(suggested)) continue;
      const float least = 0.6F + 0.5F * std::max(0.0F, 1 - chooser.leanings.rate);
      const bool isMarked = analysis.emphasised[suggested.word];
      if (!isMarked && suggested.weight + liked < least && (liked < 0 || isLeftToSpeaker(*suggested.gesture)))
        continue;
      // Such a word gets its own gesture or none.
      if (suggested.weight >= kBreaksRest) stress[suggested.word] = 0;
      const float weight = isMarked
                               ? 2 + suggested.weight
                               : std::max(freshWeight(i) + liked, isEmphatic(suggested.word) ? kStrong : 0);
      const float varied = weight + chance(suggested.word, kWeight).between(-0.1F, 0.1F);
      groups.emplace_back(1, suggested)[0].weight =
          weight >= kStrong ? weight : std::min(varied, kListWeight - 0.01F);
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      const float usual = 0.1F + 0.25F * stress[i] + chance(i, kWeight).between(0, 0.12F);
      const float weight = analysis.emphasised[i] ? 2 : isEmphatic(i) ? kListWeight : usual;
      if (stress[i] > 0 || analysis.emphasised[i]) groups.push_back({{.word = i, .weight = weight}});
    }
    std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group[0].weight; });
    return groups;
  }

  void chooseGestures() {
    const double earned = static_cast<double>(words.size()) * (1 - restraint) * chooser.leanings.rate;
    const double usual = history.credit + earned / triggers.rules().wordsPerGesture;
    const double most = earned / kFewestWordsPerGesture + 0.5;
    const std::vector<Group> all = rankedGroups();
    acceptUpTo(all, usual, most);
    // Where the words offer few places, the rests give way before the hands fall idle.
    constexpr double kLeastShare = 0.82;
    resting.assign(words.size(), false);
    acceptUpTo(all, kLeastShare * usual, 0);
    history.credit = std::clamp(usual - static_cast<double>(gestures.size()), -0.5, 1.0);
  }

  /// Up to a count of `usual` gestures, or of `most` for lists and strong words.
  void acceptUpTo(std::span<const Group> groups, double usual, double most) {
    for (const Group& group : groups) {
      if (group[0].weight < 0.9F * restraint) return;
      const double limit = group[0].weight >= kVivid && most > 0 ? std::max(usual, most) + 1
                           : group[0].weight >= kListWeight      ? std::max(usual, most)
                                                                 : usual;
      if (static_cast<double>(gestures.size()) + 0.5 > limit) return;
      if (group[0].gesture) {
        accept(group);
      } else {
        acceptBeat(group[0].word);
      }
    }
  }

  void accept(const Group& group) {
    const bool strong = group[0].weight >= kStrong;
    if (!strong && group.size() == 1 && !isFree(group[0].word, 2)) return;
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (add(group[i].word, *group[i].gesture, strong ? 1 : 0, strong)) continue;
      while (i-- > 0) gestures.erase(group[i].word);
      return;
    }
  }

  void acceptBeat(std::size_t word) {
    if (!isEmphatic(word) && !isFree(word, 3)) return;
    // By the word and not by its place, so that a word that is stressed again gets the same beat.
    std::size_t name = 0;
    for (const char letter : analysis.tokens[word].key)
      name = (name * 31 + static_cast<unsigned char>(letter)) % 99'991;
    Random random = chance(name, kBeat);
    // Sorting by these keys draws without replacement, in proportion to the shares.
    std::vector<std::pair<float, const BeatRule*>> order;
    order.reserve(triggers.rules().beats.size());
    for (const BeatRule& beat : triggers.rules().beats)
      order.emplace_back(-std::log(random.between(1e-6F, 1)) / beat.share, &beat);
    std::ranges::sort(order);
    const float draw = random.between(0, 1);
    const std::optional<Hands> hand = draw < 0.3F    ? Hands::Both
                                      : draw < 0.45F ? std::optional(Hands::Left)
                                                     : std::nullopt;
    for (const auto& [key, beat] : order) {
      std::optional<GestureBehavior> gesture = triggers.choose(beat->gesture);
      if (!gesture || liking(*gesture) < 0 || (isLeftToSpeaker(*gesture) && !isEmphatic(word))) continue;
      const auto packWith = [&](std::optional<Hands> hands) {
        return findGesture(triggers.packs(), {gesture->lexeme, gesture->type, hands}).pack;
      };
      if (beat->anyHand && packWith(hand) == packWith({})) gesture->hand = hand;
      if (add(word, *gesture, isEmphatic(word) ? 1 : -1, beat == triggers.rules().beats.data())) return;
    }
  }

  /// At least `distance` words from any gesture.
  bool isClear(std::size_t word, std::size_t distance) const {
    const auto next = gestures.lower_bound(word - std::min(word, distance - 1));
    return next == gestures.end() || next->first >= word + distance;
  }

  bool isFree(std::size_t word, std::size_t distance) const {
    return !resting[word] && isClear(word, distance);
  }

  /// Only a `priority` above 0 is worth joining a stroke part way.
  bool add(std::size_t word, GestureBehavior gesture, int priority, bool mayRepeat) {
    if (gestures.contains(word)) return false;
    gesture.priority = priority;
    gesture.automatic = true;
    const auto added = gestures.emplace(word, Entry{{word, {.action = gesture, .style = styleOf(word)}}});
    if (isVaried(added, mayRepeat) && hasRoom(added, priority > 0 ? Join::Partial : Join::Whole)) return true;
    gestures.erase(added);
    return false;
  }

  /// Up to `reach` gestures on either side of one.
  std::pair<ByWord::const_iterator, ByWord::const_iterator> around(ByWord::const_iterator middle,
                                                                   std::size_t reach) const {
    std::pair range(middle, std::next(middle));
    for (std::size_t i = 0; i < reach; ++i) {
      if (range.first != gestures.begin()) --range.first;
      if (range.second != gestures.end()) ++range.second;
    }
    return range;
  }

  /// No three of any four are the same, so that none comes three times running even if one is pruned.
  bool isVaried(ByWord::const_iterator added, bool mayRepeat) const {
    const auto [first, last] = around(added, kRemembered);
    std::vector<std::string> names = first == gestures.begin() ? history.lexemes : std::vector<std::string>();
    const auto own = std::ssize(names) + std::distance(first, added);
    for (auto entry = first; entry != last; ++entry) names.push_back(nameOf(*entry->second.gesture()));
    const std::ptrdiff_t length = mayRepeat ? 4 : 3;
    for (std::ptrdiff_t start = own - length + 1; start <= own; ++start) {
      const auto same = std::count(names.begin() + std::max<std::ptrdiff_t>(start, 0),
                                   names.begin() + std::min(start + length, std::ssize(names)), names[own]);
      if (same > (mayRepeat ? 2 : 1)) return false;
    }
    return true;
  }

  bool hasRoom(ByWord::const_iterator added, Join join) const {
    const auto windowsOf = [&](std::size_t reach, bool withAdded) {
      std::vector<StrokeWindow> windows;
      for (auto [entry, last] = around(added, reach); entry != last; ++entry) {
        if (!withAdded && entry == added) continue;
        std::optional<StrokeWindow>& window = entry->second.window;
        if (!window) window = spacing.windowOf(*entry->second.gesture(), words[entry->first]);
        windows.push_back(*window);
      }
      return windows;
    };
    // Tags that crowd each other must not keep a gesture out that is well clear of them.
    std::size_t reach = 4;
    while (reach > 0 && !spacing.fit(windowsOf(reach, false), Join::Partial)) --reach;
    if (reach == 0 || !spacing.fit(windowsOf(reach, true), Join::Partial)) return false;
    if (join == Join::Partial) return true;
    // Whole strokes may not rely on the neighbours giving way.
    std::vector<StrokeWindow> windows = windowsOf(reach, true);
    const auto own = static_cast<std::size_t>(std::distance(around(added, reach).first, added));
    for (std::size_t i = 0; i < windows.size(); ++i) {
      if (i != own) windows[i].earliest = windows[i].latest = windows[i].best;
    }
    const std::size_t first = own - std::min<std::size_t>(own, 1);
    return spacing.fit(std::span(windows).subspan(first, std::min(own + 2, windows.size()) - first),
                       Join::Whole);
  }

  template <typename Action>
  bool isNear(const ByWord& behaviors, std::size_t word, Seconds within) const {
    constexpr std::size_t kReach = 20;
    const auto near = [&](const auto& entry) {
      return std::holds_alternative<Action>(entry.second.behavior.action) &&
             std::abs(words[entry.first].start - words[word].start) < within;
    };
    return std::any_of(behaviors.lower_bound(word - std::min(word, kReach)),
                       behaviors.upper_bound(word + kReach), near);
  }

  /// A gesture moves the head in its own way, so the head speaks for itself only where the hands do not.
  void addHead(std::size_t word, const std::string& lexeme, float amount, Seconds clearOfGestures,
               bool keep = false) {
    if ((!keep && words[word].start < spacing.firstPeak()) || isNear<HeadBehavior>(others, word, 1.6) ||
        isNear<GestureBehavior>(gestures, word, clearOfGestures))
      return;
    const HeadBehavior head{lexeme, 1, std::round(100 * amount * (1 - restraint / 2)) / 100};
    others.emplace(word, Entry{{word, {.action = head}}});
  }

  void chooseHeadsAndFaces() {
    for (const Suggestion& suggested : analysis.suggestions) {
      if (suggested.weight < 0.9F * restraint) continue;
      if (!suggested.head.empty())
        addHead(suggested.word, suggested.head, 0.35F, suggested.head == "SHAKE" && !suggested.keep ? 0.4 : 0,
                suggested.keep);
      if (suggested.face.empty() || isNear<FaceBehavior>(others, suggested.word, 2.5)) continue;
      const FaceBehavior face{{{.lexeme = suggested.face, .amount = 0.5F}}};
      others.emplace(suggested.word, Entry{{suggested.word, {.action = face}}});
    }
    for (std::size_t i = 0; i < words.size() && !chooser.speakerBeats; ++i) {
      Random random = chance(i, kHead);
      const float likelihood = (analysis.stress[i] - 0.3F) * (1 - 2 * restraint);
      if (analysis.stress[i] > 0.3F && random.between(0, 1) < likelihood)
        addHead(i, "NOD", random.between(0.15F, 0.28F), 0.55);
    }
  }
};

}  // namespace

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] std::vector<WordBehavior> selectBehaviors(
    const TaggedLine& line, std::span<const Word> words, const Triggers& triggers, const Spacing& spacing,
    const Chooser& chooser, GestureHistory& history) {
  if (words.empty() || chooser.restraint >= 1) return line.tagged;
  TextAnalysis analysis = analyseText({line.spoken, history.language, line.emphasised, line.items}, words,
                                      triggers, history.places);
  return BehaviorSelector{words, std::move(analysis), triggers, spacing, chooser, history}.select(line);
}

}  // namespace gestura::impl::inline speech
