#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline behavior {

/// BML's types of warning.
enum class Trouble : std::uint8_t {
  ParsingFailure,
  NoSuchTarget,
  ImpossibleToSchedule,
  BehaviorNotSupported,
  CustomBehaviorNotSupported,
  CustomAttributeNotSupported,
  CannotCreateBehavior
};

/// Something in a block that cannot be performed as it is written.
struct Problem {
  Trouble trouble = Trouble::ParsingFailure;
  std::string behavior;  ///< Empty: the block as a whole.
  int line = 0;
  std::string message;
  bool fatal = false;  ///< Nothing of the block plays: the part was required.
};

/// ASAP's states of a block.
enum class BlockStatus : std::uint8_t { Pending, Lurking, InExec, Done, Revoked, Interrupted };

/// In all feedback, `time` counts from the block's start and `globalTime` is the character's clock.
struct BlockProgress {
  std::string block;
  bool ended = false;  ///< Else it has started.
  Seconds globalTime = 0;
  BlockStatus status = BlockStatus::InExec;
  std::string lastWord;  ///< Of speech that was interrupted.
};

struct SyncProgress {
  std::string block;
  std::string behavior;
  std::string point;
  Seconds time = 0;
  Seconds globalTime = 0;
  std::string lastWord;  ///< At the end of speech that was interrupted.
};

struct NamedTime {
  std::string name;
  Seconds time = 0;
};

struct Prediction {
  struct Part {
    std::string element;  ///< As BML names it: "gesture", "gazeShift".
    std::string id;
    std::vector<std::pair<std::string, std::string>> attributes;  ///< Such as the lexeme or the target.
    std::vector<NamedTime> points;
    std::vector<NamedTime> marks;  ///< Of speech.
  };

  std::string block;
  Seconds globalStart = 0;  ///< For a block that waits to be activated, as if that were now.
  Seconds globalEnd = 0;
  BlockStatus status = BlockStatus::InExec;
  std::vector<Part> behaviors;
};

struct BlockWarning {
  std::string block;
  Problem problem;
};

struct Feedback {
  std::string character;  ///< The block's characterId.
  std::variant<BlockProgress, SyncProgress, Prediction, BlockWarning> message;
};
using FeedbackHandler = std::function<void(const Feedback&)>;

}  // namespace gestura::impl::inline behavior
