#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/diagnostics.hpp"
#include "gesture/hold_noise.hpp"
#include "gesture/pack.hpp"
#include "gesture/sync.hpp"
#include "laban/phrasing.hpp"

namespace gestura::impl {

struct GestureBehavior {
  std::string name;  ///< Of a clip, to bypass the maps.
  std::string lexeme;
  std::string type;
  std::optional<Hands> hand;
  std::string style;
  std::string emotion;  ///< Empty: the character's.
  int priority = 0;
  Seconds preStrokeHold = 0;
  Seconds postStrokeHold = 0;
  NoiseRequest noise;
};

/// A clip on the whole body, beneath any gestures.
struct AnimationBehavior {
  std::string name;
  double speed = 1;
};

/// An idle loop that lasts until the next.
struct PostureBehavior {
  std::string name;
};

/// Changes the character's own Effort and Shape between its start and its end.
struct PhraseBehavior {
  StyleChange change;
};

struct Behavior {
  std::string id;  ///< Unique in its block.
  int line = 0;
  std::variant<GestureBehavior, AnimationBehavior, PostureBehavior, PhraseBehavior> action;
  Style style;
};

/// A sync point plus an offset. Without a behaviour, it counts from the start of its block.
struct TimeRef {
  std::string block;  ///< Empty: the block that it stands in.
  std::string behavior;
  SyncPoint point = kStart;
  Seconds offset = 0;
};

/// Two times that are the same. Where that leaves a choice, `subject` follows `reference`.
struct Equation {
  TimeRef subject;
  TimeRef reference;
  int line = 0;
};

/// What every kind of script becomes.
struct Block {
  std::string id;  ///< Empty: the character numbers it.
  std::string file;
  Style style;  ///< Added to each gesture's and animation's own.
  std::vector<Behavior> behaviors;
  std::vector<Equation> equations;
};

}  // namespace gestura::impl
