#pragma once

#include <string>

#include "gestura/settings.hpp"

namespace gestura {

/// Effort and Shape as Settings::setStyle takes them, with every preset spelt out as its dials.
struct StyleText {
  std::string effort;
  std::string shape;
  std::string busyHand = "none";  ///< These two as Settings::set takes them.
  std::string dominantHand = "none";

  bool operator==(const StyleText&) const = default;
};

StyleText styleOf(const Settings& settings);

}  // namespace gestura
