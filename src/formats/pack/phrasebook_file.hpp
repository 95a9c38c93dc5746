#pragma once

#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "gesture/asset/phrasebook.hpp"

namespace gestura::impl::inline formats {

inline constexpr Limit kPhrasebookSizeLimit{8'000'000, "bytes in a speaker's phrases",
                                            "is it the right file?"};
inline constexpr Limit kPackPhrasesLimit{256'000'000, "bytes of speakers' phrases in a pack"};

/// A ".phrases" file, which docs/learn-speaker.md describes.
std::string phrasebookBytes(const Phrasebook& book);

/// Ready to play. Throws Error.
std::shared_ptr<const Phrasebook> readPhrasebook(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl::inline formats
