#pragma once

#include <map>

#include "gestura/character.hpp"
#include "gestura/joints_state.hpp"
#include "live/session/protocol/message.hpp"

/// Reads the parts that several commands share.
namespace gestura::live {

inline constexpr std::string_view kSettingKeys = "settings effort shape seed targets";
inline constexpr std::string_view kScriptKeys = "script text timings audio";

/// `settings`, with what the request's kSettingKeys change.
Settings changedSettings(Settings settings, const Value& request);

std::map<std::string, Position> targetsOf(const Value& request);

/// What the request's kScriptKeys ask for, with its voice. Speech that is `live` starts at once by default,
/// and its sound is deferred.
Script scriptOf(const Value& request, const Repertoire& repertoire, const Settings& settings, bool live,
                const WarningHandler& onWarning);

/// The bodies of a line of a take, or for nobody one that is not tracked. Without a time it has `now`.
std::vector<JointsState> bodiesOf(const Value& request, double now);

}  // namespace gestura::live
