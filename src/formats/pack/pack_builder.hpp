#pragma once

#include <set>

#include "body/rig/avatar.hpp"
#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline formats {

/// Assembles a pack from whatever describes it, and warns once of each thing that is missing.
class PackBuilder {
 public:
  PackBuilder(std::string name, const WarningHandler& warnings)
      : pack_{.name = std::move(name)}, warnings_(warnings) {}

  const WarningHandler& warnings() const { return warnings_; }

  /// `clip` belongs to `performer`. `marks` stand for its own, and are checked only if it is a gesture.
  AssetPtr addClip(const std::string& name, const std::shared_ptr<const Avatar>& performer, const Clip& clip,
                   const ClipMarks& marks, const Location& where, bool isGesture);

  void addAsset(const AssetPtr& asset) { pack_.assets.push_back(asset); }
  void addEntry(MapEntry entry, const Location& where);
  void warnOfMissingClip(const std::string& name, const Location& where);

  /// A null `loop` is a missing one. The first mention of a name counts.
  void addPosture(const std::string& name, const AssetPtr& loop, const Location& where);

  Pack finish() &&;

 private:
  Pack pack_;
  const WarningHandler& warnings_;
  std::vector<Location> postureLocations_;
  std::set<std::string> postureNames_;  ///< In lower case, as the next are.
  std::set<std::string> missing_;
};

}  // namespace gestura::impl::inline formats
