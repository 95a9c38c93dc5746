#pragma once

#include "live/session/session.hpp"

/// Reads the requests of scenes and screenplays, and has them carried out.
namespace gestura::live {

/// Those of a scene that is there.
inline constexpr std::array<std::string_view, 5> kSceneCommands{"set", "say", "play", "perform", "interrupt"};

Json createScene(Session& session, const std::string& name, const JsonField& request,
                 const Peer* owner = nullptr);
Json commandScene(Session& session, const std::string& name, std::string_view command,
                  const JsonField& request);

/// What to make the characters of the request's `screenplay` from.
Json rolesOf(const JsonField& request);

/// The request's `screenplay`, of at most `limit` bytes. No file that it names is opened.
Screenplay screenplayOf(const JsonField& request, std::size_t limit, const WarningHandler& onWarning);

/// A WebSocket's message that has `scene`, or whose `type` is "roles". It has lost its `type` and its `id`.
Json runSceneCommand(Session& session, const std::shared_ptr<Peer>& peer, const std::string& type,
                     Json& message);

}  // namespace gestura::live
