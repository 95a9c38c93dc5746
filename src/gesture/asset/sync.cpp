#include "gesture/asset/sync.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline gesture {

std::optional<SyncPoint> syncPointNamed(std::string_view name) {
  std::string key = lowered(name);
  std::erase(key, '_');
  if (key == "strokestop") return kStrokeEnd;
  if (key == "stop") return kEnd;
  for (const SyncPoint point : kSyncPoints) {
    if (sameIgnoringCase(key, kSyncNames[point])) return point;
  }
  return std::nullopt;
}

}  // namespace gestura::impl::inline gesture
