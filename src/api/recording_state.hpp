#pragma once

#include <memory>
#include <span>

#include "behavior/utterance.hpp"
#include "capture/solve_recording.hpp"

namespace gestura::impl {

/// What a public Recording holds.
struct RecordingState {
  Recording recording;
  std::vector<std::span<const BodyFrame>> moments;  ///< Into `recording`.
  std::shared_ptr<const Audio> sound;               ///< From its first frame. Null if it has none.
};

/// What a SolvedRecording holds.
struct SolutionState {
  std::shared_ptr<const RecordingState> source;
  std::vector<SolvedBody> bodies;

  /// Throws Error if there is no such body.
  const SolvedBody& body(int index) const;
};

}  // namespace gestura::impl
