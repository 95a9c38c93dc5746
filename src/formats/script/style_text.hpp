#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"
#include "laban/phrasing.hpp"
#include "schedule/settings.hpp"

namespace gestura::impl::inline formats {

/// Reads "time=1 weight=0.5", "punch", "left.vertical=1", "ti=0.7" or "extraversion=1", separated by spaces
/// or commas; a later value replaces an earlier. A mood given as Effort brings its Shape too. Each part that
/// the text speaks of is set whole. Throws Error.
StyleChange parseStyle(std::string_view effort, std::string_view shape, const Location& where);

/// What parseStyle reads back as `change`.
std::string effortText(const StyleChange& change);
std::string shapeText(const StyleChange& change);

/// The built-in moods, by emotion.
Moods builtinMoods();

}  // namespace gestura::impl::inline formats
