#include "scene/turn_taking.hpp"

#include "body/face/face_lexicon.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "schedule/candidates/pack_lookup.hpp"

namespace gestura::impl::inline scene {
namespace {

/// Shares of the way to the speaker that the chest turns.
constexpr float kTurnWhenAddressed = 0.45F;
constexpr float kTurnWhenOverhearing = 0.28F;

class TurnResponses {
 public:
  TurnResponses(const SpeakingTurn& turn, std::span<const SpeakingTurn* const> others)
      : turn_(turn), others_(others) {}

  /// The speaker finds its addressee before it starts, and glances at whom it names.
  void addSpeaker() {
    const Participant& speaker = *turn_.speaker;
    add(turn_.heard.start - 0.5, speaker, Attention::Idle);
    for (const Addressing::Person& person : turn_.addressing.addressed) {
      const Seconds time = std::max(turn_.origin + person.time, turn_.heard.start);
      const Seconds lead = time == turn_.heard.start ? 0.55 : 0.35;
      if (time < turn_.heard.end) add(time - lead, speaker, Response::Turn{person.name, kTurnToAddressee});
    }
    Seconds last = -kNever;
    for (const Addressing::Person& person : turn_.addressing.mentioned) {
      const Seconds time = turn_.origin + person.time;
      if (time < last + 3 || time > turn_.heard.end - 0.6) continue;
      add((last = time) - 0.35, speaker,
          Response::Glance{.name = person.name, .hold = 0.15, .headShare = 0.4F});
    }
  }

  void addListener(const Participant& listener) {
    random_ = Random(turn_.seed ^ listener.seed());
    const SpeakingTurn* own = turnOf(listener);
    // One who goes on talking through a short remark is not drawn to it.
    if (own != nullptr && own->heard.end > turn_.heard.end + 0.5) return;
    const Seconds free = own != nullptr ? own->heard.end : -kNever;
    const std::string* first = turn_.addressing.addresseeAt(0);
    const bool isFirst = first != nullptr && *first == listener.name;
    // The last speaker hands over with its eyes, ahead of the voice. The rest turn as they hear it.
    const bool handsOver = free > turn_.heard.start - 1.5 && free < turn_.heard.start;
    const Seconds start = handsOver ? std::min(free - 0.1, turn_.heard.start - 0.3)
                                    : turn_.heard.start + random_.between(0.05F, isFirst ? 0.2F : 0.4F);
    add(start, listener,
        Response::Turn{turn_.speaker->name, isFirst ? kTurnWhenAddressed : kTurnWhenOverhearing});
    add(std::max(start, free), listener, Attention::Following);
    for (const Addressing::Person& person : turn_.addressing.addressed) {
      const Seconds time = turn_.origin + person.time + 0.4;
      if (person.name == listener.name && time > start + 0.5 && time < turn_.heard.end)
        add(time, listener, Response::Turn{turn_.speaker->name, kTurnWhenAddressed});
    }
    addNods(listener, std::max(start + 0.6, free + 0.5));
    addGlances(listener, std::max(start + 1.5, free));
    add(turn_.heard.end + 2.5, listener, Attention::Idle);
  }

  std::vector<Response> take() { return std::move(responses_); }

 private:
  void add(Seconds time, const Participant& who, Response::Action action) {
    responses_.push_back({time, &who, std::move(action)});
  }

  bool chance(float share) { return random_.between(0, 1) < share; }

  /// The one of theirs that ends last, of those that begin before this one.
  const SpeakingTurn* turnOf(const Participant& member) const {
    const SpeakingTurn* last = nullptr;
    for (const SpeakingTurn* other : others_) {
      if (other->speaker == &member && other->heard.start < turn_.heard.start &&
          (last == nullptr || other->heard.end > last->heard.end))
        last = other;
    }
    return last;
  }

  bool isFor(const Participant& listener, Seconds time) const {
    const std::string* addressee = turn_.addressing.addresseeAt(time);
    return addressee != nullptr && *addressee == listener.name;
  }

  /// People nod 6 to 12 times a minute, mostly while the speaker looks at them: at a pause, or a strong
  /// accent.
  void addNods(const Participant& listener, Seconds from) {
    const bool isScolded = sameIgnoringCase(turn_.speaker->performer->settings().emotion, "angry");
    const bool sulks = sameIgnoringCase(listener.performer->settings().emotion, "angry");
    const float willing = isScolded || sulks ? 0.35F : 1;
    const auto nod = [&](Seconds peak, float share, bool isLarge) {
      const float size = random_.between(0.75F, 1.2F) * (isLarge ? 0.48F : 0.36F);
      const double times = chance(isLarge ? 0.55F : 0.2F) ? 2 : 1;
      if (!chance(share * willing) || peak - kNodLead < from || peak > turn_.heard.end + 0.7) return;
      add(peak - kNodLead, listener, HeadBehavior{"NOD", times, size});
      from = peak + 1.8 + times;
    };
    for (const Phrase& phrase : turn_.prosody) {
      const float share = isFor(listener, phrase.end - 0.1) ? 1 : 0.55F;
      for (const Accent& accent : phrase.accents) {
        if (accent.strength > 0.7F && accent.time < phrase.end - 1.2F)
          nod(turn_.origin + accent.time + 0.1, 0.3F * share, false);
      }
      const Seconds end = turn_.origin + phrase.end;
      if (phrase.isQuestion) {
        if (share == 1 && end < turn_.heard.end + 0.1)
          add(end - 0.4, listener,
              Response::Expression{weightedSum(Term{0.35F, faceLexeme("RAISE_BROWS").value()}), 0.3});
        continue;
      }
      const Seconds delay = turn_.isStreamed ? kNodLead + 0.3 : random_.between(0.04F, 0.16F);
      const bool pauses =
          phrase.endsSentence || &phrase == &turn_.prosody.back() || (&phrase + 1)->start > phrase.end + 0.1F;
      if (end < turn_.heard.end + 0.1)
        nod(end + delay, share * (phrase.endsSentence ? 0.85F : pauses ? 0.55F : 0), phrase.endsSentence);
    }
  }

  /// One who overhears looks now and then at how it is taken, and at whoever has been asked.
  void addGlances(const Participant& listener, Seconds from) {
    for (const Phrase& phrase : turn_.prosody) {
      const Seconds time = turn_.origin + phrase.end - 0.25;
      const std::string* addressee = turn_.addressing.addresseeAt(phrase.end - 0.1);
      const Seconds hold = random_.between(0.2F, 0.6F);
      const bool isLast = &phrase == &turn_.prosody.back();
      if (!chance(phrase.endsSentence ? 0.35F : 0) && !(isLast && phrase.isQuestion)) continue;
      if (addressee == nullptr || *addressee == listener.name || turn_.isStreamed || time > turn_.heard.end)
        continue;
      if (isLast && phrase.isQuestion) {
        add(time, listener, Response::Turn{*addressee, kTurnWhenOverhearing});
      } else if (time > from && time < turn_.heard.end - 2) {
        add(time, listener, Response::Glance{.name = *addressee, .hold = hold, .headShare = 0.55F});
        from = time + 6;
      }
    }
  }

  const SpeakingTurn& turn_;
  std::span<const SpeakingTurn* const> others_;
  Random random_{0};
  std::vector<Response> responses_;
};

}  // namespace

std::vector<Response> responsesTo(const SpeakingTurn& turn, std::span<const SpeakingTurn* const> others,
                                  const Party& party) {
  TurnResponses responses(turn, others);
  responses.addSpeaker();
  for (const auto& member : party.members()) {
    if (member.get() != turn.speaker) responses.addListener(*member);
  }
  std::vector<Response> all = responses.take();
  for (const SpeakingTurn* other : others) {
    if (other->heard.start <= turn.heard.start) continue;
    // A later turn has the party from when it starts, and its speaker nods to nobody.
    std::erase_if(all, [&](const Response& response) {
      const bool isOver = response.time > other->heard.end && other->heard.end < turn.heard.end;
      return response.time > other->heard.start - 0.3 && !isOver &&
             (response.isLasting() || response.who == other->speaker);
    });
  }
  // After a remark in the middle of another's turn, the party go back to that.
  for (const SpeakingTurn* other : others) {
    if (other->speaker == turn.speaker || other->heard.start > turn.heard.start ||
        other->heard.end < turn.heard.end + 1)
      continue;
    std::erase_if(all, [&](const Response& response) { return response.time > turn.heard.end + 1; });
    for (const auto& member : party.members()) {
      if (member.get() == other->speaker) continue;
      all.push_back(
          {turn.heard.end + 0.2, member.get(), Response::Turn{other->speaker->name, kTurnWhenOverhearing}});
      all.push_back({turn.heard.end + 0.2, member.get(), Attention::Following});
    }
  }
  return all;
}

}  // namespace gestura::impl::inline scene
