#pragma once

#include "preview/contact_sheet.hpp"
#include "preview/image/canvas.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// The measures of a strip, in pixels at a scale of 1.
inline constexpr int kStripWidth = 1600;
inline constexpr int kMostBandHeight = 1420;  ///< Of one line of columns, with its title.
inline constexpr int kMostColumns = 8;        ///< More moments continue in another band.

/// One strip of a contact sheet, at most `kStripWidth` times `scale` wide.
Canvas stripPicture(const Subject& subject, const Rig& rig, const Reel& motion, const SheetStrip& strip,
                    float scale, const FaceMotion& face);

}  // namespace gestura::impl::inline preview
