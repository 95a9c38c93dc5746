#pragma once

#include "api/text_annotator.hpp"
#include "api/voice/heard_turn.hpp"
#include "audio/align_shapes.hpp"
#include "frame/performer.hpp"
#include "gesture/plan/warp.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl {

/// Finds a turn's words in its timings or else its sound, whichever comes first, and plays their gestures
/// where there is still time.
class LiveTranscript {
 public:
  /// `quiet` is the same annotator with no warnings, for a sentence that is still being written.
  LiveTranscript(std::shared_ptr<const TextAnnotator> annotator, std::shared_ptr<const TextAnnotator> quiet)
      : annotator_(std::move(annotator)), quiet_(std::move(quiet)), reader_(annotator_->reader()) {}

  void push(std::string_view text, const HeardTurn& turn, Performer& performer, Seconds now);
  void finish(const HeardTurn& turn, Performer& performer, Seconds now);
  void follow(const HeardTurn& turn, Performer& performer, Seconds now);

  /// A service's, for the caller to add to.
  Timings& timings() { return timings_; }

  /// Stops the gestures that it has sent.
  void stop(Performer& performer, Seconds now);

  /// Those begun by `position` that it has not given before.
  std::vector<gestura::TimedText> takeWords(Seconds position);
  std::string textUntil(Seconds position) const;

  /// It will not look at sound before this position again.
  Seconds needsFrom() const { return anchor_; }

 private:
  struct Entry {
    Word word;  ///< Its offset is in `text_`, and its times are positions, once it has been `placed_`.
    ShapedWord shaped;
    Seconds usualStep = 0;  ///< From the start of the word before.
    Seconds arrival = 0;
    std::optional<Interval> given;  ///< By the timings.
    std::vector<WordBehavior> behaviors;
  };

  void addWhole(std::vector<TaggedText> texts, Seconds arrival, Performer& performer, Seconds now);
  void setLastLine(const TaggedLine& line, bool isWhole, Seconds arrival, const Performer& performer);
  void takeTimings();
  void settleGiven(const HeardTurn& turn);
  void align(const HeardTurn& turn, Seconds playing);
  void perform(const HeardTurn& turn, Performer& performer, Seconds now);

  std::shared_ptr<const TextAnnotator> annotator_;
  std::shared_ptr<const TextAnnotator> quiet_;
  TextReader reader_;
  GestureHistory history_;
  std::string text_;
  std::vector<Entry> words_;
  Timings timings_;
  bool areTimingsCoarse_ = false;
  std::pair<std::size_t, std::size_t>
      matched_;                ///< How many words and timings there were when they last met.
  std::size_t wholeText_ = 0;  ///< Bytes of whole sentences.
  /// Counts of words, from the first.
  std::size_t whole_ = 0;
  std::size_t timed_ = 0;
  std::size_t settled_ = 0;
  std::size_t placed_ = 0;
  std::size_t performed_ = 0;
  std::size_t taken_ = 0;
  Seconds anchor_ = 0;  ///< Where the settled words end.
  Seconds lastStroke_ = -kNever;
  std::vector<std::pair<std::string, Seconds>> blocks_;  ///< That may not be over, with their strokes.
};

}  // namespace gestura::impl
