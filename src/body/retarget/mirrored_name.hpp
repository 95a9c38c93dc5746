#pragma once

#include <set>
#include <string>

namespace gestura::impl::inline body {

/// The name among `known` that is `name` with its sides swapped. Without one, `name` itself.
std::string mirroredName(const std::string& name, const std::set<std::string>& known);

}  // namespace gestura::impl::inline body
