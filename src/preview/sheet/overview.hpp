#pragma once

#include "preview/contact_sheet.hpp"
#include "preview/image/canvas.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// One small picture for each strip, at its peak. Of very many, it shows an even selection and says so.
Canvas overviewPicture(const Subject& subject, const Rig& rig, const Reel& motion,
                       std::span<const SheetStrip> strips, const SheetOptions& options);

}  // namespace gestura::impl::inline preview
