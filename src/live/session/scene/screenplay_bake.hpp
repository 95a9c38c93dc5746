#pragma once

#include "live/session/session.hpp"

namespace gestura::live {

using CastRigs = std::map<std::string, LoadedRigPtr>;  ///< By role.

/// Bakes the request's `screenplay`. Each role has the rig that its `cast` names, or else the uploaded one
/// that the header does, or else that of `setup`. `rigs` takes them.
Animation bakeScreenplay(const RigLibrary& library, const CharacterSetup& setup, const JsonField& request,
                         const RenderOptions& render, CastRigs& rigs);

}  // namespace gestura::live
