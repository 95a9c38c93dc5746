#pragma once

#include <deque>

#include "scene/conversation.hpp"

namespace gestura::impl::inline scene {

/// A line of a scene, with its speech voiced.
struct SceneLine {
  const Participant* speaker = nullptr;
  Block block;
  std::vector<std::string> to;  ///< Empty: as the conversation has it.
  std::string mood;             ///< Empty: as it is.
  std::optional<Seconds> pause;
  bool cutsIn = false;
};

/// Times lines one after another, and gives each to its character shortly before it starts.
class LineQueue {
 public:
  /// Seconds before its first word that a line is given, where there is the time.
  static constexpr Seconds kLead = 1.5;

  /// With that much, no first gesture is hurried.
  static constexpr Seconds kPreparation = 0.9;

  LineQueue(Party& party, Conversation& conversation) : party_(party), conversation_(conversation) {}

  /// About when a line with those options would start.
  Seconds nextStart(const SceneLine& line) const;

  /// Returns when its audio starts. `lead` is the least time until then.
  Seconds add(SceneLine line, Seconds lead);

  /// The last mood that waits for that character, or null.
  const std::string* moodOf(const Participant& member) const;

  /// Gives out the lines, and stops those that are cut off, as far as they are due.
  void update();
  Seconds nextDue() const;

  /// When all who speak or wait to will have finished, or else now.
  Seconds end() const;
  bool empty() const { return waiting_.empty() && cuts_.empty(); }

  /// Forgets the lines of that character, or of all. Those after them keep their times.
  void clear(const Participant* member = nullptr);

 private:
  struct Waiting {
    SceneLine line;
    Seconds due;
    Seconds origin;  ///< Of its audio.
  };

  struct Cut {
    const Participant* speaker;
    std::string block;
  };

  /// The last line that was added.
  struct Last {
    Cut line;
    Seconds origin;
    Interval heard;
    std::shared_ptr<const Utterance> utterance;  ///< Null for a line without words.
    bool asks = false;
    bool breaksOff = false;  ///< It ends in a dash.
  };

  Seconds firstWordOf(const SceneLine& line) const;
  void cutOff(Seconds time);
  void give(Waiting waiting);

  Party& party_;
  Conversation& conversation_;
  std::deque<Waiting> waiting_;
  std::multimap<Seconds, Cut> cuts_;
  std::optional<Last> last_;
  Seconds silentFrom_ = -kNever;  ///< When the lines before the last are over.
  struct Busy {
    Seconds until;
    bool isCut;
  };
  std::map<const Participant*, Busy> mouths_;
  std::uint64_t count_ = 0;
};

}  // namespace gestura::impl::inline scene
