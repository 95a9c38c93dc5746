#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "behavior/block.hpp"

namespace gestura::impl::inline formats {

/// Opens the recording that a <speech> names, and hears its text in it, which may be `timed`. Throws Error.
using AudioSource =
    std::function<Utterance(const std::string& name, std::string_view text, std::optional<Utterance> timed)>;

/// Reads one block: JSON, or XML with or without <act> and <bml> around it, in BML 1.0's, SmartBody's or
/// Greta's dialect. Malformed text throws Error. What cannot be performed gives one warning and is left out.
Block parseBml(std::string_view text, const std::string& file, const WarningHandler& warnings,
               const AudioSource& audio = {});

}  // namespace gestura::impl::inline formats
