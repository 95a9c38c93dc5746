#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline formats {

/// For each item of a file, the items that it holds or refers to.
using NodeGraph = std::vector<std::vector<int>>;

/// assimp follows references by recursion, and copies whatever is referred to twice. This throws Error if
/// that would never end, or would pass the limits on nodes. `what` names the items, in the plural.
void checkGraph(const NodeGraph& graph, std::string_view what, const std::string& file);

}  // namespace gestura::impl::inline formats
