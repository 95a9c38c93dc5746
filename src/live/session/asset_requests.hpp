#pragma once

#include "live/session/session.hpp"

/// The requests about rigs and the user's pack. They may take seconds, on any thread.
namespace gestura::live {

Json uploadRig(Session& session, const std::string& name, std::string_view bytes);

Json describePack(Session& session);
Json saveSync(Session& session, const JsonField& request);
Json restoreSync(Session& session, const JsonField& request);
Json learn(Session& session, const JsonField& request);
Json learnSpeaker(Session& session, const JsonField& request);

/// A gesture or a speaker.
Json deleteLearned(Session& session, const JsonField& request);

}  // namespace gestura::live
