#pragma once

#include "body/rig/avatar.hpp"
#include "gestura/host_rig.hpp"

namespace gestura::impl {

/// The host's index of each node: its own order, but with every parent moved before its children. Throws
/// Error.
std::vector<int> parentsFirst(std::span<const HostJoint> joints);

/// The skeleton where it stands, with no node added. Throws Error.
Avatar hostAvatar(const HostSkeleton& skeleton, std::span<const int> order, const WarningHandler& onWarning);

}  // namespace gestura::impl
