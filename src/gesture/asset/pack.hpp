#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "body/face/face.hpp"
#include "core/lazy.hpp"
#include "gesture/asset/gesture.hpp"
#include "gesture/asset/speaker.hpp"

namespace gestura::impl::inline gesture {

enum class Hands : std::uint8_t { Left, Right, Both };

/// As BML spells them: "LEFT_HAND".
std::string_view handsName(Hands hands);

/// Also takes "left", "right" and "both", in any case.
std::optional<Hands> handsNamed(std::string_view name);

Hands mirrored(Hands hands);
Hands handsMoved(const PerSide<bool>& moves);

/// The amount of a gesture as it is written.
inline constexpr float kPlainAmount = 0.5F;

/// One named motion of a pack. It is compiled when it is first played.
struct Asset {
  std::string name;
  Lazy<HumanMotion> motion;
  Lazy<Gesture> gesture;
  bool isWritten = false;  ///< A posture that is no recording, so that a speaker may bring it to life.
  bool isSeated = false;
  bool isVaried = false;     ///< A gesture that a speaker makes in their own way, and never twice alike.
  bool isAddressed = false;  ///< One that goes to whoever is looked at.
  bool hasDegrees = false;   ///< It is one of several that differ in amount.
  std::shared_ptr<const FacePose> face;  ///< What goes with it, if anything. Its look turns the eyes.

  /// The same gesture at evenly spaced amounts from 0 to 1, or none. Null stands for this one.
  std::vector<std::shared_ptr<const Asset>> degrees;

  /// The nearest of those.
  const Asset* at(float amount) const;

  /// From 0 to 1, by time: how far the hands keep their place in the world.
  using WorldFixed = std::function<float(float time)>;

  /// `source` is given the frame rate to sample at, or nothing for its own. Unset marks are detected.
  using Source = std::function<HumanMotion(std::optional<float> fps)>;
  Asset(std::string name, const Source& source, const FixedTimes& marks, const NoiseRequest& noise,
        const WorldFixed& worldFixed = {});

  /// The same motion, with the five inner points of `sync`.
  Asset(const std::shared_ptr<const Asset>& original, const SyncTimes& sync);
};
using AssetPtr = std::shared_ptr<const Asset>;

inline constexpr std::string_view kDefaultMap = "gestureMap";

/// One row of a gesture map.
struct MapEntry {
  AssetPtr asset;
  bool mirror = false;
  std::string lexeme;
  std::string type;
  std::optional<Hands> hand;  ///< After mirroring. Unset means whichever the motion moves.
  std::string style;
  std::string posture;  ///< Empty suits all.
  std::string map{kDefaultMap};
  std::string description;
  std::vector<std::string> words;  ///< Spoken words that call for it.
  std::string offends;             ///< Where it is rude. Built-in rules never choose such a gesture.
  bool alias = false;              ///< Another name for an earlier entry, and so not listed.
  bool secondChoice = false;       ///< Played when its hand is asked for or needed, not by chance.

  Hands hands() const;
};

struct Posture {
  std::string name;
  AssetPtr loop;
};

/// New sync points for a motion, which may be another pack's.
struct Retiming {
  std::string name;
  std::string pack;  ///< Empty: the one that holds this.
  SyncTimes sync{};  ///< Its start and end do not count.
};

struct Pack {
  std::string name;
  std::vector<MapEntry> entries;
  std::vector<Posture> postures;  ///< The first is where a character starts.
  std::vector<AssetPtr> assets;   ///< Everything that can be played by name.
  std::vector<Retiming> retimings;
  std::vector<Speaker> speakers;

  /// The lexemeHash() of each entry, by which a lexeme is found.
  std::string lexemeHashes;

  bool isBuiltin() const { return name == "builtin"; }

  /// Both ignore case.
  bool hasMap(std::string_view map) const;
  AssetPtr findAsset(std::string_view assetName) const;
};
using Packs = std::vector<std::shared_ptr<const Pack>>;

/// The same however the lexeme is typed.
char lexemeHash(std::string_view lexeme);

/// With all their retimings carried out. An earlier pack has the last word.
Packs retimed(Packs packs);

}  // namespace gestura::impl::inline gesture
