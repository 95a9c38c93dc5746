#include "speech/meaning/director.hpp"

#include <map>

#include "core/random.hpp"
#include "core/text.hpp"
#include "gesture/asset/lookup.hpp"
#include "speech/text/reading.hpp"

namespace gestura::impl::inline speech {
namespace {

/// From this weight a gesture is worth a hurry, or a change of hands.
constexpr float kStrong = 0.8F;
constexpr float kListWeight = 0.78F;
constexpr float kBreaksRest = 0.7F;
constexpr double kFewestWordsPerGesture = 3.3;
constexpr std::size_t kRemembered = 3;

std::string nameOf(const GestureBehavior& gesture) { return nameKey(fmt::format("{} {}", gesture.lexeme, gesture.type)); }

/// One prompting, the items of a list, or a beat, which has no gesture yet.
struct Wish {
  std::vector<Prompting> parts;
  float weight = 0;
};

/// Grants wishes in order of weight, wherever the gestures already granted leave room.
class Director {
 public:
  Director(std::span<const Word> words, TextReading reading, const Triggers& triggers,
           const Direction& direction, Momentum& momentum)
      : words_(words),
        reading_(std::move(reading)),
        triggers_(triggers),
        direction_(direction),
        momentum_(momentum) {}

  std::vector<Accent> direct(std::vector<Accent> tagged) && {
    for (Accent& accent : tagged) {
      Accents& kind = accent.gesture() != nullptr ? gestures_ : others_;
      kind.emplace(accent.word, std::move(accent));
    }
    planRests();
    chooseGestures();
    chooseHeadsAndFaces();
    gestures_.merge(others_);
    std::vector<Accent> accents;
    accents.reserve(gestures_.size());
    for (auto& [word, accent] : gestures_) {
      if (accent.gesture() != nullptr) momentum_.lexemes.push_back(nameOf(*accent.gesture()));
      if (momentum_.lexemes.size() > kRemembered) momentum_.lexemes.erase(momentum_.lexemes.begin());
      accents.push_back(std::move(accent));
    }
    return accents;
  }

 private:
  using Accents = std::multimap<std::size_t, Accent>;
  enum Use : std::uint8_t { kRest, kWeight, kBeat, kHead, kUseCount };

  /// Tied to the word, so that restraint removes gestures without changing the others' luck.
  Random chance(std::size_t word, Use use) const {
    return Random(scramble(direction_.seed) + word * kUseCount + use);
  }

  /// Every few clauses the hands are given time to come down, and stay down.
  void planRests() {
    constexpr Seconds kRestLength = 2.8;
    resting_.resize(words_.size());
    Seconds due = momentum_.untilRest;
    Seconds until = -1;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      const Seconds time = words_[i].start - words_.front().start;
      if (time >= due && reading_.tokens[i].opensClause) {
        until = time + kRestLength;
        due = until + chance(i, kRest).between(4, 8);
      }
      resting_[i] = time < until;
    }
    for (const Prompting& prompting : reading_.promptings) {
      if (prompting.weight >= kBreaksRest) resting_[prompting.word] = false;
    }
    momentum_.untilRest = due - (words_.back().end - words_.front().start);
  }

  /// A gesture that the last few words have already called for, as strongly, matters less each time.
  float freshWeight(std::size_t index) const {
    constexpr std::size_t kRecentWords = 16;
    const Prompting& prompting = reading_.promptings[index];
    float weight = prompting.weight;
    for (std::size_t i = index; i-- > 0;) {
      const Prompting& earlier = reading_.promptings[i];
      if (earlier.word + kRecentWords <= prompting.word) break;
      const bool same = earlier.gesture && earlier.gesture->lexeme == prompting.gesture->lexeme &&
                        earlier.gesture->type == prompting.gesture->type;
      if (same && earlier.weight >= prompting.weight) weight *= 0.82F;
    }
    return weight;
  }

  std::vector<Wish> wishes() const {
    std::vector<Wish> wishes;
    std::vector<float> stress = reading_.stress;
    for (std::size_t i = 0; i < reading_.promptings.size(); ++i) {
      const Prompting& prompting = reading_.promptings[i];
      if (!prompting.gesture) continue;
      // Such a word gets its own gesture or none.
      if (prompting.weight >= kBreaksRest) stress[prompting.word] = 0;
      const float weight = freshWeight(i);
      const float varied = weight + chance(prompting.word, kWeight).between(-0.1F, 0.1F);
      wishes.push_back({{prompting}, weight >= kStrong ? weight : std::min(varied, kListWeight - 0.01F)});
    }
    for (const std::vector<Prompting>& list : reading_.lists) wishes.push_back({list, kListWeight});
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (stress[i] > 0)
        wishes.push_back({{{i}}, 0.1F + 0.25F * stress[i] + chance(i, kWeight).between(0, 0.12F)});
    }
    std::ranges::stable_sort(wishes, std::greater(), &Wish::weight);
    return wishes;
  }

  void chooseGestures() {
    const double earned = static_cast<double>(words_.size()) * (1 - direction_.restraint);
    const double usual = momentum_.owed + earned / triggers_.rules().wordsPerGesture;
    const double most = earned / kFewestWordsPerGesture + 0.5;
    const std::vector<Wish> all = wishes();
    grantUpTo(all, usual, most);
    // Where the words offer few places, the rests give way before the hands fall idle.
    constexpr double kLeastShare = 0.82;
    resting_.assign(words_.size(), false);
    grantUpTo(all, kLeastShare * usual, 0);
    momentum_.owed = std::clamp(usual - static_cast<double>(gestures_.size()), -0.5, 1.0);
  }

  /// Up to a count of `usual` gestures, or of `most` for lists and strong words.
  void grantUpTo(std::span<const Wish> wishes, double usual, double most) {
    for (const Wish& wish : wishes) {
      if (wish.weight < 0.9F * direction_.restraint || direction_.restraint >= 1) return;
      const double limit = wish.weight >= kListWeight ? std::max(usual, most) : usual;
      if (static_cast<double>(gestures_.size()) + 0.5 > limit) return;
      if (wish.parts[0].gesture) {
        grant(wish);
      } else {
        grantBeat(wish.parts[0].word);
      }
    }
  }

  void grant(const Wish& wish) {
    const bool strong = wish.weight >= kStrong;
    const bool list = wish.parts.size() > 1;
    if (!strong && !list && !isFree(wish.parts[0].word, 2)) return;
    std::vector<Accents::iterator> added;
    for (const Prompting& part : wish.parts) {
      const GestureBehavior gesture{.lexeme = part.gesture->lexeme,
                                    .type = part.gesture->type,
                                    .priority = strong ? 1 : 0,
                                    .automatic = true};
      const std::optional<Accents::iterator> place =
          add(part.word, gesture, strong ? Room::Least : Room::Full, strong);
      if (!place) {
        for (const Accents::iterator undone : added) gestures_.erase(undone);
        return;
      }
      added.push_back(*place);
    }
  }

  void grantBeat(std::size_t word) {
    if (!isFree(word, 3)) return;
    Random random = chance(word, kBeat);
    // Sorting by these keys draws without replacement, in proportion to the shares.
    std::vector<std::pair<float, const BeatRule*>> order;
    order.reserve(triggers_.rules().beats.size());
    for (const BeatRule& beat : triggers_.rules().beats)
      order.emplace_back(-std::log(random.between(1e-6F, 1)) / beat.share, &beat);
    std::ranges::sort(order);
    const float draw = random.between(0, 1);
    const std::optional<Hands> hand = draw < 0.3F    ? Hands::Both
                                      : draw < 0.45F ? std::optional(Hands::Left)
                                                     : std::nullopt;
    for (const auto& [key, beat] : order) {
      const std::optional<GestureChoice> choice = triggers_.choose(beat->gesture);
      if (!choice) continue;
      GestureBehavior gesture{
          .lexeme = choice->lexeme, .type = choice->type, .priority = -1, .automatic = true};
      const Lookup own = findGesture(triggers_.packs(), {gesture.lexeme, gesture.type});
      if (findGesture(triggers_.packs(), {gesture.lexeme, gesture.type, hand}).pack == own.pack &&
          beat->anyHand)
        gesture.hand = hand;
      if (add(word, gesture, Room::Full, beat == triggers_.rules().beats.data())) return;
    }
  }

  /// Outside a rest, and at least `distance` words from any gesture.
  bool isFree(std::size_t word, std::size_t distance) const {
    const auto next = gestures_.lower_bound(word - std::min(word, distance - 1));
    return !resting_[word] && (next == gestures_.end() || next->first >= word + distance);
  }

  std::optional<Accents::iterator> add(std::size_t word, const GestureBehavior& gesture, Room room,
                                       bool mayRepeat) {
    if (gestures_.contains(word)) return std::nullopt;
    const auto added =
        gestures_.emplace(word, Accent{word, {.action = gesture}, footprintOf(gesture, triggers_.packs())});
    if (isVaried(added, mayRepeat) && hasRoom(added, room)) return added;
    gestures_.erase(added);
    return std::nullopt;
  }

  /// Up to `reach` gestures on either side of one.
  std::pair<Accents::const_iterator, Accents::const_iterator> around(Accents::const_iterator middle,
                                                                     std::size_t reach) const {
    std::pair range(middle, std::next(middle));
    for (std::size_t i = 0; i < reach; ++i) {
      if (range.first != gestures_.begin()) --range.first;
      if (range.second != gestures_.end()) ++range.second;
    }
    return range;
  }

  /// No three of any four are the same, so that none comes three times running even if one is pruned.
  bool isVaried(Accents::const_iterator added, bool mayRepeat) const {
    const auto [first, last] = around(added, kRemembered);
    std::vector<std::string> names =
        first == gestures_.begin() ? momentum_.lexemes : std::vector<std::string>();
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

  bool hasRoom(Accents::const_iterator added, Room room) const {
    const auto slotsOf = [&](std::size_t reach, bool withAdded) {
      std::vector<Slot> slots;
      for (auto [entry, last] = around(added, reach); entry != last; ++entry) {
        if (withAdded || entry != added)
          slots.push_back(slotOn(words_[entry->first], entry->second.footprint, direction_.notBefore));
      }
      return slots;
    };
    // Tags that crowd each other must not keep a gesture out that is well clear of them.
    std::size_t reach = 4;
    while (reach > 0 && !fit(slotsOf(reach, false), Room::Least)) --reach;
    if (reach == 0 || !fit(slotsOf(reach, true), Room::Least)) return false;
    if (room == Room::Least) return true;
    // Whole strokes may not rely on the neighbours giving way.
    std::vector<Slot> slots = slotsOf(reach, true);
    const auto own = static_cast<std::size_t>(std::distance(around(added, reach).first, added));
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (i != own) slots[i].earliest = slots[i].latest = slots[i].best;
    }
    const std::size_t first = own - std::min<std::size_t>(own, 1);
    return fit(std::span(slots).subspan(first, std::min(own + 2, slots.size()) - first), Room::Full);
  }

  template <typename Action>
  bool isNear(const Accents& accents, std::size_t word, Seconds within) const {
    constexpr std::size_t kReach = 20;
    const auto near = [&](const auto& entry) {
      return std::holds_alternative<Action>(entry.second.behavior.action) &&
             std::abs(words_[entry.first].start - words_[word].start) < within;
    };
    return std::any_of(accents.lower_bound(word - std::min(word, kReach)), accents.upper_bound(word + kReach),
                       near);
  }

  /// A gesture moves the head in its own way, so the head speaks for itself only where the hands do not.
  void addHead(std::size_t word, const std::string& lexeme, float amount, Seconds clearOfGestures) {
    if (words_[word].start < direction_.notBefore || isNear<HeadBehavior>(others_, word, 1.6) ||
        isNear<GestureBehavior>(gestures_, word, clearOfGestures))
      return;
    others_.emplace(
        word, Accent{word,
                     {.action = HeadBehavior{
                          lexeme, 1, std::round(100 * amount * (1 - direction_.restraint / 2)) / 100}}});
  }

  void chooseHeadsAndFaces() {
    if (direction_.restraint >= 1) return;
    for (const Prompting& prompting : reading_.promptings) {
      if (prompting.weight < 0.9F * direction_.restraint) continue;
      if (!prompting.head.empty())
        addHead(prompting.word, prompting.head, 0.35F, prompting.head == "SHAKE" ? 0.4 : 0);
      if (prompting.face.empty() || isNear<FaceBehavior>(others_, prompting.word, 2.5)) continue;
      others_.emplace(
          prompting.word,
          Accent{prompting.word, {.action = FaceBehavior{{{.lexeme = prompting.face, .amount = 0.5F}}}}});
    }
    for (std::size_t i = 0; i < words_.size(); ++i) {
      Random random = chance(i, kHead);
      const float likelihood = (reading_.stress[i] - 0.3F) * (1 - 2 * direction_.restraint);
      if (reading_.stress[i] > 0.3F && random.between(0, 1) < likelihood)
        addHead(i, "NOD", random.between(0.15F, 0.28F), 0.55);
    }
  }

  std::span<const Word> words_;
  TextReading reading_;
  const Triggers& triggers_;
  const Direction& direction_;
  Momentum& momentum_;
  std::vector<bool> resting_;
  Accents gestures_;
  Accents others_;
};

}  // namespace

std::vector<Accent> direct(std::string_view text, std::span<const Word> words, std::vector<Accent> tagged,
                           const Triggers& triggers, const Direction& direction, Momentum& momentum) {
  if (words.empty()) return {};
  return Director(words, readText(text, words, triggers), triggers, direction, momentum)
      .direct(std::move(tagged));
}

}  // namespace gestura::impl::inline speech
