#pragma once

#include <map>

#include "gestura/character.hpp"
#include "gestura/device.hpp"
#include "gestura/joints_state.hpp"
#include "gestura/speech.hpp"
#include "live/session/protocol/message.hpp"

/// Reads the parts that several commands share.
namespace gestura::live {

inline constexpr std::string_view kScriptKeys = "script text timings audio";

/// The options of a character that a request may give, with spaces between. None of them names a file.
std::string settingKeys();

/// The member in any form that a manifest takes, as text for Settings. Empty if there is none.
std::string optionOf(const JsonField& field);

/// The keys and values of its `settings`, as Settings::set takes them.
std::vector<std::pair<std::string, std::string>> settingsOf(const JsonField& request);

/// `settings`, with what those keys change.
Settings changedSettings(Settings settings, const JsonField& request);

/// Its `rules` and `passedTags`.
SpeechOptions speechOptionsOf(const JsonField& request);

std::map<std::string, Position> targetsOf(const JsonField& request);

/// Throws Refusal if it has more than `limit` bytes. `kind` is such as "script".
void checkLength(std::string_view kind, const std::string& text, std::size_t limit);

/// `text`, with the request's `timings` and `audio`.
Speech speechOf(const std::string& text, const JsonField& request);

/// What the request's kScriptKeys ask for, with its voice. Speech that is `live` starts at once by default,
/// and its sound is deferred.
Script scriptOf(const JsonField& request, const Repertoire& repertoire, const Settings& settings,
                SpeechOptions options, bool live, const WarningHandler& onWarning);

/// The bodies of a line of a take, or for nobody one that is not tracked. Without a time it has `now`.
std::vector<JointsState> bodiesOf(const JsonField& request, double now, const Device* device);

}  // namespace gestura::live
