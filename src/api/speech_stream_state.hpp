#pragma once

#include <deque>

#include "api/character_state.hpp"
#include "api/text_annotator.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl {

/// What a SpeechStream does. Each unbroken run of a sentence's audio is one block, which begins as a hold
/// while the audio is awaited, and is revised whenever more is known. Times are on the character's clock,
/// and positions on that of the audio.
class SpeechStreamState {
 public:
  SpeechStreamState(std::shared_ptr<CharacterState> character, const SpeechOptions& options);

  std::vector<Sentence> push(std::string_view text);
  std::vector<Sentence> finish();

  void changeTimings(std::uint64_t sentence,
                     const std::function<void(Timings&, const WarningHandler&)>& change);

  void start(std::uint64_t sentence, Seconds position);
  void pause();
  void resume();
  void end(std::uint64_t ended);
  std::string interrupt();

 private:
  struct Queued {
    std::uint64_t id = 0;
    std::shared_ptr<const TextAnnotator> annotator;  ///< With the packs that there were when its text came.
    TaggedLine line;
    Timings timings;
    Utterance heard;
    std::optional<std::vector<WordBehavior>> behaviors;  ///< Chosen for good when its audio first starts.
    Seconds position = 0;                                ///< At which its latest run began, or its next will.
    std::size_t firstWord = 0;                           ///< Of that run.
  };

  /// A block that the character has been sent.
  struct Sent {
    std::string id;
    Seconds start = 0;
  };

  struct Hold {
    Sent block;
    std::uint64_t sentence = 0;
    Seconds halfRaised = 0;
    Seconds usableUntil = 0;
    bool strikes = false;  ///< Its stroke was too near to be held back when the audio stalled.
  };

  /// Of the first sentence in the queue.
  struct Run {
    Sent block;
    Seconds start = 0;
    Seconds origin = 0;  ///< When the audio would have been at position 0.
    Onset onset = Onset::FromRest;
    std::shared_ptr<const Utterance> utterance;  ///< As last sent, from `start`.
  };

  Seconds now() const { return character_->now; }
  Spacing spacing(Onset onset) const;
  void updateAnnotator();
  Queued* find(std::uint64_t sentence);
  std::vector<Sentence> enqueue(std::vector<TaggedText> texts);

  /// False if the last sentence is too near its end for them, or there is none.
  bool addToLastWord(const std::vector<Tag>& tags);

  std::vector<WordBehavior> select(const Queued& sentence, GestureHistory& history) const;

  /// Those on the words of its latest run, which they count from.
  std::vector<WordBehavior> behaviorsOf(const Queued& sentence, std::size_t wordCount) const;

  void beginRun(Seconds position);

  /// With `stopping`, the block ends at the present moment.
  Block blockOfRun(bool stopping);
  void stopRun();

  void updateHold();
  void dropHold();
  Sent newBlock(std::uint64_t sentence);
  void send(Block block, const Sent& sent, bool isNew);

  std::shared_ptr<CharacterState> character_;
  SpeechOptions options_;
  std::shared_ptr<const TextAnnotator> annotator_;
  TextReader reader_;
  GestureHistory history_;
  std::deque<Queued> queue_;
  std::optional<Run> run_;
  std::optional<Hold> hold_;
  bool paused_ = false;
  bool turnOpen_ = false;
  std::uint64_t lastSentence_ = 0;
  std::uint64_t lastBlock_ = 0;
};

}  // namespace gestura::impl
