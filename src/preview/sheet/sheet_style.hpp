#pragma once

#include "body/rig/bone.hpp"
#include "preview/image/canvas.hpp"

namespace gestura::impl::inline preview {

inline constexpr Paint kPaper = rgb(0xFFFFFF);
inline constexpr Paint kBackdrop = rgb(0xE9EDF2);
inline constexpr Paint kFloor = rgb(0xD3D9E1);
inline constexpr Paint kInk = rgb(0x1C232E);
inline constexpr Paint kFaintInk = rgb(0x657082);
inline constexpr Paint kSunken = rgb(0xE0182D);  ///< Whatever is under the floor.
inline constexpr PerSide<Paint> kSidePaint{rgb(0x1769E0), rgb(0xD81B8C)};

}  // namespace gestura::impl::inline preview
