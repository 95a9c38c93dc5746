#pragma once

#include <list>
#include <map>

#include "scene/turn_taking.hpp"

namespace gestura::impl::inline scene {

/// The id of a gesture that goes to the person whom its word names is this, and the number of the word.
inline constexpr char kMentionPrefix = 'm';

/// Watches what each character of a party says and does, however it came to, and has the others respond.
class Conversation {
 public:
  explicit Conversation(Party& party) : party_(party) {}
  ~Conversation();
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;

  /// Call the first once the party has it, and the second while it still does.
  void join(const Participant& member);
  void leave(const Participant& member);

  /// Whom its lines are for. With a `block`, only that one's. Empty: whoever spoke last.
  void address(const Participant& member, std::vector<std::string> to, const std::string& block = "");

  /// Of a speech that it is about to get, or has got, in the block of that id.
  const Addressing& addressingOf(const Participant& member, const std::string& block,
                                 const SpeechBehavior& speech);

  /// The turn that it has at `time` will be cut off there.
  void shorten(const Participant& member, Seconds time);

  /// Takes note of what has changed, and begins the responses that are due. Otherwise it allocates nothing.
  void update();
  Seconds nextDue() const { return pending_.empty() ? kNever : pending_.begin()->first; }

  /// Null in a silence.
  const Participant* speaking() const;

  /// The turn that ends last, or null.
  const SpeakingTurn* lastTurn() const;

  /// Keeps the poses of the past, for a bake. Otherwise they are forgotten as responses come.
  bool keepsPast = false;

  /// Is told of each speech when it is first seen, and again whenever it changes.
  std::function<void(const SpeakingTurn& turn, const Record& speech)> onSpeech;

 private:
  /// A record or a stretch of streamed sound, as it was last seen.
  struct Seen {
    std::int64_t cause;
    Interval span;
    const void* content;
    bool isPresent = true;
    bool isNew = true;
  };

  struct Watch final : Partners {
    Watch(Conversation& of, const Participant& whom) : conversation(of), member(whom) {}

    std::optional<Address> addressOf(const std::string& blockId, const Block& block,
                                     const Behavior& gesture) const override;
    std::optional<Seconds> timeOf(const TimeRef& ref) const override;

    Conversation& conversation;
    const Participant& member;
    std::optional<std::uint32_t> revision;
    std::map<std::int64_t, Seen> seen;  ///< By the record's id, or below 0, a stretch's start.
    std::vector<std::string> to;
    std::pair<std::string, std::vector<std::string>> line;  ///< A block's id, and whom it is for.
    std::vector<std::string> lastTo;
    std::shared_ptr<const Utterance> analysed;
    Addressing addressing;  ///< Of that.
  };

  Watch& watchOf(const Participant& member);
  std::vector<std::string> listenersOf(const Watch& watch, const std::string& block) const;
  void faceSomebody(const Participant& member);

  void observe(Watch& watch);
  void observeRecord(Watch& watch, const Record& record);
  void observeStream(Watch& watch, Interval sound);

  /// Null if it is as it was. Otherwise what was to answer it is forgotten.
  const Seen* change(Watch& watch, std::int64_t key, Interval span, const void* content);
  void forget(std::int64_t cause);
  void addTurn(SpeakingTurn turn, const Seen& seen);
  void post(std::vector<Response> responses, const Seen& seen);

  Party& party_;
  std::list<Watch> watches_;
  std::map<std::int64_t, SpeakingTurn> turns_;  ///< By cause: those not long over, and the last.
  std::multimap<Seconds, Response> pending_;
  std::int64_t lastCause_ = 0;
  std::size_t turnCount_ = 0;
};

}  // namespace gestura::impl::inline scene
