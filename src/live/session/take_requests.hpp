#pragma once

#include "live/session/session.hpp"

/// Takes that were made elsewhere, and their sound. They may take seconds, on any thread.
namespace gestura::live {

Json uploadTake(Session& session, std::string_view text);
void uploadTakeSound(Session& session, const std::string& take, std::string_view wav);

/// Throws Refusal if it has none.
std::string takeSound(Session& session, const std::string& take);

}  // namespace gestura::live
