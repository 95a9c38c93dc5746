#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace gestura::impl::inline behavior {

/// The numbers below `count`, in the order that `precedes` gives them. Equals keep theirs, and numbers that
/// are in order already cost one comparison each.
std::vector<std::size_t> orderOf(std::size_t count,
                                 const std::function<bool(std::size_t, std::size_t)>& precedes);

}  // namespace gestura::impl::inline behavior
