#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/math.hpp"

namespace gestura::impl::inline gesture {

enum SyncPoint : std::uint8_t { kStart, kReady, kStrokeStart, kStroke, kStrokeEnd, kRelax, kEnd };
inline constexpr int kSyncPointCount = 7;
inline constexpr std::array<SyncPoint, kSyncPointCount> kSyncPoints{kStart,     kReady, kStrokeStart, kStroke,
                                                                    kStrokeEnd, kRelax, kEnd};

/// As BML 1.0 spells them.
inline constexpr std::array<std::string_view, kSyncPointCount> kSyncNames{
    "start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"};

/// Never decreasing.
using SyncTimes = std::array<Seconds, kSyncPointCount>;

/// The points that a script asked for.
using FixedTimes = std::array<std::optional<Seconds>, kSyncPointCount>;

/// Accepts BML 1.0's and SmartBody's spellings, in any case.
std::optional<SyncPoint> syncPointNamed(std::string_view name);

}  // namespace gestura::impl::inline gesture
