#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "behavior/feedback.hpp"
#include "behavior/utterance.hpp"
#include "core/diagnostics.hpp"
#include "core/name.hpp"
#include "gesture/asset/hold_noise.hpp"
#include "gesture/asset/pack.hpp"
#include "gesture/asset/sync.hpp"
#include "laban/phrasing.hpp"

namespace gestura::impl::inline behavior {

struct GestureBehavior {
  Name name;  ///< Of a clip, to bypass the maps.
  Name lexeme;
  Name type;
  std::optional<Hands> hand;
  Name style;
  Name emotion;  ///< Empty: the character's.
  int priority = 0;
  Seconds preStrokeHold = 0;
  Seconds postStrokeHold = 0;
  Sparse<NoiseRequest> noise;
  Name target;                  ///< Aims the gesture. <pointing> is the lexeme POINT with a target.
  Seconds slack = 0;            ///< How much later than asked the stroke may come, rather than be pruned.
  bool automatic = false;       ///< Nobody asked for it, so it is pruned without a warning.
  bool holdsReady = false;      ///< It has no stroke: the hands wait in its ready pose until `relax`.
  float amount = kPlainAmount;  ///< From 0 to 1: the degree of what it shows.
  float place = 0;              ///< From -1, on the character's right, to 1 on its left.
  Name fallback;                ///< The lexeme to play where no pack has its own.
};

/// A clip on the whole body, beneath any gestures.
struct AnimationBehavior {
  std::string name;
  double speed = 1;
};

/// An idle loop: by name, or else the one nearest to BML's stance and poses.
struct PostureBehavior {
  struct Pose {
    Name part;
    Name lexeme;
  };

  Name name;
  Name stance;
  std::vector<Pose> poses;
  bool shift = true;  ///< It lasts until the next; otherwise until its own end.
};

/// Changes the character's own Effort and Shape between its start and its end.
struct PhraseBehavior {
  Sparse<StyleChange> change;
};

struct HeadBehavior {
  std::string lexeme;
  double repetition = 1;
  float amount = 0.5F;
};

/// How far down the body a gaze reaches.
enum class Influence : std::uint8_t { Eyes, Head, Shoulder, Waist, Whole };

struct GazeBehavior {
  std::string target;
  std::optional<Influence> influence;  ///< Unset: as far as the angle calls for.
  Vec2 offset{0};                      ///< Radians to the character's left, and up.
  bool shift = false;                  ///< It lasts until the next; otherwise until its own end.
  bool headOnly = false;               ///< A headDirectionShift: it aims the face, not the eyes.
};

struct FaceBehavior {
  struct Unit {
    std::string lexeme;  ///< Empty for an action unit.
    int actionUnit = 0;
    std::optional<Side> side;
    float amount = 0.5F;
  };

  std::vector<Unit> units;
  bool shift = false;
};

struct SpeechBehavior {
  struct Mark {
    std::string id;
    std::size_t offset = 0;       ///< In `text`. The mark falls on the start of the next word.
    std::optional<Seconds> time;  ///< From the start of the speech, where the script gives it.
  };

  std::string text;
  std::vector<Mark> marks;                     ///< In order.
  std::shared_ptr<const Utterance> utterance;  ///< Null: the character's voice speaks the text.
  bool beats = false;                          ///< The speaker's hands take part.
};

struct WaitBehavior {
  Seconds duration = 0;
};

/// Stops the behaviours of another block: those of `include`, or all, but for those of `exclude`.
struct InterruptBehavior {
  Name target;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
};

/// Starts a preplanned block.
struct ActivateBehavior {
  std::string target;
};

/// For overloads that name the kinds they take, so that a visit which leaves one out fails to compile.
template <typename Action, typename... Kinds>
concept OneOf = (std::same_as<Action, Kinds> || ...);

template <typename... Cases>
struct Overloads : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

struct Behavior {
  Name id;  ///< Unique in its block.
  int line = 0;
  std::variant<GestureBehavior, AnimationBehavior, PostureBehavior, PhraseBehavior, HeadBehavior,
               GazeBehavior, FaceBehavior, SpeechBehavior, WaitBehavior, InterruptBehavior, ActivateBehavior>
      action;
  Sparse<Style> style;
  bool required = false;
};

/// A sync point plus an offset. Without a behaviour, it counts from the start of its block.
struct TimeRef {
  Name block;  ///< Empty: the block that it stands in.
  Name behavior;
  SyncPoint point = kStart;  ///< A face's attackPeak is kReady.
  Seconds offset = 0;
  Name mark;  ///< If set, this mark of a speech stands in for `point`.
};

enum class Relation : std::uint8_t { Same, NoLater, NoEarlier };

/// How `subject` stands to `reference`. Where that leaves a choice, `subject` follows `reference`.
struct Equation {
  TimeRef subject;
  TimeRef reference;
  int line = 0;
  Relation relation = Relation::Same;
  bool required = false;
};

enum class Composition : std::uint8_t { Merge, Append, Replace };

/// What every kind of script becomes.
struct Block {
  std::string id;  ///< Empty: the character numbers it.
  std::string file;
  Sparse<Style> style;  ///< Added to each gesture's and animation's own.
  std::vector<Behavior> behaviors;
  std::vector<Equation> equations;

  std::string character;
  Composition composition = Composition::Merge;
  /// ASAP's attributes, as ids of blocks.
  std::vector<std::string> appendAfter;
  std::vector<std::string> chunkAfter;
  std::vector<std::string> interrupt;
  std::vector<std::string> onStart;
  bool preplan = false;

  /// What its reader has warned of. Performing the block repeats them as feedback.
  std::vector<Problem> problems;
};

}  // namespace gestura::impl::inline behavior
