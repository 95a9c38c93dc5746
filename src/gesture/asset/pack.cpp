#include "gesture/asset/pack.hpp"

#include <map>

#include "core/text.hpp"
#include "gesture/asset/phases.hpp"

namespace gestura::impl::inline gesture {

std::string_view handsName(Hands hands) {
  return hands == Hands::Left ? "LEFT_HAND" : hands == Hands::Right ? "RIGHT_HAND" : "BOTH_HANDS";
}

std::optional<Hands> handsNamed(std::string_view name) {
  std::string key = uppered(trimmed(name));
  std::ranges::replace(key, ' ', '_');
  for (const Hands hands : {Hands::Left, Hands::Right, Hands::Both}) {
    const std::string_view full = handsName(hands);
    if (key == full || key == full.substr(0, full.find('_'))) return hands;
  }
  return std::nullopt;
}

Hands mirrored(Hands hands) {
  return hands == Hands::Left ? Hands::Right : hands == Hands::Right ? Hands::Left : hands;
}

Hands handsMoved(const PerSide<bool>& moves) {
  return moves[kLeft] == moves[kRight] ? Hands::Both : moves[kLeft] ? Hands::Left : Hands::Right;
}

Asset::Asset(std::string name, const Source& source, const FixedTimes& marks, const NoiseRequest& noise,
             const WorldFixed& worldFixed)
    : name(std::move(name)),
      motion([source] { return source(std::nullopt); }),
      gesture([source, marks, noise, worldFixed] {
        const HumanMotion sampled = source(Gesture::kFps);
        Gesture made = makeGesture(sampled, completeMarks(marks, sampled), noise);
        for (std::size_t frame = 0; frame < made.arms.size() && worldFixed; ++frame) {
          for (ArmSample& arm : made.arms[frame].arms)
            arm.pose.worldFixed = worldFixed(static_cast<float>(frame) / sampled.fps);
        }
        return made;
      }) {}

Asset::Asset(const std::shared_ptr<const Asset>& original, const SyncTimes& sync)
    : name(original->name),
      motion([original] { return original->motion.get(); }),
      gesture([original, sync] {
        Gesture made = original->gesture.get();
        for (int point = kReady; point <= kRelax; ++point)
          made.sync[point] = std::min(sync[point], made.sync[kEnd]);
        return made;
      }),
      isVaried(original->isVaried),
      isAddressed(original->isAddressed),
      hasDegrees(original->hasDegrees),
      face(original->face) {
  for (const AssetPtr& degree : original->degrees)
    degrees.push_back(degree ? std::make_shared<const Asset>(degree, sync) : nullptr);
}

const Asset* Asset::at(float amount) const {
  if (degrees.empty()) return this;
  const AssetPtr& degree = degrees[std::lround(amount * static_cast<float>(degrees.size() - 1))];
  return degree ? degree.get() : this;
}

Hands MapEntry::hands() const {
  if (hand) return *hand;
  const Hands moved = handsMoved(asset->gesture.get().moves);
  return mirror ? mirrored(moved) : moved;
}

bool Pack::hasMap(std::string_view map) const {
  return std::ranges::any_of(entries,
                             [&](const MapEntry& entry) { return sameIgnoringCase(entry.map, map); });
}

AssetPtr Pack::findAsset(std::string_view assetName) const {
  const auto found = std::ranges::find_if(
      assets, [&](const AssetPtr& asset) { return sameIgnoringCase(asset->name, assetName); });
  return found == assets.end() ? nullptr : *found;
}

char lexemeHash(std::string_view lexeme) {
  unsigned hash = 0;
  for (const char letter : nameKey(lexeme)) hash = hash * 31 + static_cast<unsigned char>(letter);
  return static_cast<char>(hash);
}

Packs retimed(Packs packs) {
  const Packs holders = packs;
  for (std::size_t i = 0; i < packs.size(); ++i) {
    std::map<std::string, const SyncTimes*> latest;  // By nameKey.
    for (std::size_t holder = holders.size(); holder-- > 0;) {
      for (const Retiming& retiming : holders[holder]->retimings) {
        if (retiming.pack.empty() ? i == holder : packs[i]->name == retiming.pack)
          latest[nameKey(retiming.name)] = &retiming.sync;
      }
    }
    if (latest.empty()) continue;
    const auto changed = std::make_shared<Pack>(*packs[i]);
    std::map<const Asset*, AssetPtr> replacements;
    for (AssetPtr& asset : changed->assets) {
      const auto sync = latest.find(nameKey(asset->name));
      if (sync == latest.end()) continue;
      const AssetPtr original = asset;
      replacements[original.get()] = asset = std::make_shared<const Asset>(original, *sync->second);
    }
    for (MapEntry& entry : changed->entries) {
      if (const auto found = replacements.find(entry.asset.get()); found != replacements.end())
        entry.asset = found->second;
    }
    packs[i] = changed;
  }
  return packs;
}

}  // namespace gestura::impl::inline gesture
