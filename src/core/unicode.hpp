#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline core {

/// Unicode's NFKC_Casefold. Text that is not UTF-8 comes back as it is.
std::string compatibilityFolded(std::string_view text);

}  // namespace gestura::impl::inline core
