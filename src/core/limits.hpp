#pragma once

#include <string>
#include <string_view>

#include "core/diagnostics.hpp"

namespace gestura::impl::inline core {

/// The most of something that input may hold. docs/limits.md lists them.
struct Limit {
  std::size_t most;
  std::string_view of;  ///< Follows the number in a message.
  std::string_view advice = "split it";

  /// False for NaN.
  template <typename Amount>
  bool allows(Amount amount) const {
    return static_cast<double>(amount) <= static_cast<double>(most);
  }

  /// `subject` opens the message.
  [[noreturn]] void refuse(const Location& where, std::string_view subject = "this") const {
    std::string number = std::to_string(most);
    for (std::size_t end = number.size(); end > 3; end -= 3) number.insert(end - 3, 1, ',');
    std::string message(subject);
    message.append(" is beyond the limit of ").append(number).append(" ").append(of);
    fail(where, message.append("; ").append(advice));
  }

  template <typename Amount>
  void check(Amount amount, const Location& where, std::string_view subject = "this") const {
    if (!allows(amount)) refuse(where, subject);
  }
};

/// Seconds, for any time in a script or in word timings, and for a block, its speech and a render.
inline constexpr Limit kTimeLimit{14'400, "s (four hours)", "check that times are in seconds, or split it"};
inline constexpr double kLatestTime = kTimeLimit.most;

/// Each frame costs as much as is under way in it.
inline constexpr Limit kActivityLimit{172'800, "s (48 hours) for all behaviours together", "overlap fewer"};

/// Names are copied into every warning and plan entry that concerns them.
inline constexpr Limit kNameLimit{1024, "bytes in a name or a value", "shorten it"};
inline constexpr Limit kListLimit{1000, "items in a list", "shorten it"};

inline constexpr Limit kScriptSizeLimit{8'000'000, "bytes in a script"};
inline constexpr Limit kElementLimit{250'000, "elements in a script"};
inline constexpr Limit kScriptValueLimit{500'000, "values in a JSON script"};
inline constexpr Limit kElementDepthLimit{32, "levels", "is an end tag missing?"};
inline constexpr Limit kAttributeLimit{100, "attributes of an element", "leave some out"};
inline constexpr Limit kBehaviorLimit{20'000, "behaviours in a block"};
inline constexpr Limit kConstraintLimit{20'000, "constraints in a block"};

inline constexpr Limit kTextSizeLimit{500'000, "bytes of text", "speak it in parts"};
inline constexpr Limit kWordLimit{100'000, "words", "speak it in parts"};
inline constexpr Limit kMarkLimit{kWordLimit.most, "speech marks in a block"};
inline constexpr Limit kTagLimit{10'000, "tags in a text", "speak it in parts"};
inline constexpr Limit kStreamedScriptLimit{20'000, "bytes in a script within a stream",
                                            "perform it on its own"};
inline constexpr Limit kAudioSizeLimit{1'000'000'000, "bytes of sound", "save it in mono, or split it"};
inline constexpr Limit kTimedTextLimit{2 * kTextSizeLimit.most, "bytes of timed text"};
inline constexpr Limit kTimingMessageLimit{500'000, "messages in a file of timings"};
inline constexpr Limit kWaitingLimit{10'000, "sentences waiting for their audio", "play or interrupt them"};
inline constexpr Limit kSentenceTimingLimit{10'000, "timings for a sentence", "send each one once"};
inline constexpr Limit kRulesSizeLimit{1'000'000, "bytes of rules", "leave some out"};
inline constexpr Limit kPhraseLimit{10'000, "trigger phrases", "leave some out"};

/// Word timings and saved plans.
inline constexpr Limit kReportSizeLimit{64'000'000, "bytes of timings or of a plan"};
inline constexpr Limit kJsonValueLimit{2'000'000, "values in a JSON document"};
inline constexpr Limit kJsonDepthLimit{200, "levels", "is a bracket left open?"};

inline constexpr Limit kPackSizeLimit{32'000'000, "bytes of JSON or CSV in a pack"};
inline constexpr Limit kPackItemLimit{10'000, "gestures, postures, animations or retimings in a pack"};
inline constexpr Limit kMapEntryLimit{100'000, "entries in a pack's maps"};
inline constexpr Limit kPackWordLimit{100'000, "trigger words in a pack", "leave some out"};
inline constexpr Limit kKeypointLimit{100'000, "keypoints in a pack"};
inline constexpr Limit kKeypointTimeLimit{60, "s for a keypoint", "check that it is in seconds"};
inline constexpr Limit kPackClipLimit{1800, "s (30 minutes) for a clip in a pack", "cut it"};
inline constexpr Limit kMappingSizeLimit{100'000, "bytes in a mapping", "is it the right file?"};

inline constexpr Limit kManifestSizeLimit{64'000'000, "bytes in a manifest"};
inline constexpr Limit kManifestLineLimit{500'000, "lines in a manifest"};
inline constexpr Limit kCellSizeLimit{1'000'000, "bytes in a cell or a JSON line", "name a file instead"};
inline constexpr Limit kTitleLimit{1000, "rows above it"};

/// A spreadsheet may save all of its 16,384.
inline constexpr Limit kColumnLimit{20'000, "columns", "leave some out"};

}  // namespace gestura::impl::inline core
