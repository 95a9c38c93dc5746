#pragma once

#include "formats/recording/draft.hpp"

namespace gestura::impl::inline formats {

/// `companion` is a table of orientations that the user did not name: it is passed over if it does not fit.
Draft readTable(std::string_view text, const std::string& file, const RecordingHints& hints,
                const std::filesystem::path& companion);

/// JSON or JSON Lines, of any tracker, or a take.
Draft readJson(std::string_view text, const std::string& file, const RecordingHints& hints);

}  // namespace gestura::impl::inline formats
