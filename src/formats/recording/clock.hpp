#pragma once

#include "formats/recording/draft.hpp"

namespace gestura::impl::inline formats {

/// Turns the times of a draft into seconds, fills in those that are missing, and sorts the frames by them.
/// Throws Error if their unit is in doubt.
void setClock(Draft& draft, const RecordingHints& hints);

}  // namespace gestura::impl::inline formats
