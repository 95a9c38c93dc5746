#pragma once

#include <span>
#include <string>

#include "body/model/model.hpp"
#include "core/limits.hpp"

// What characters, clips, recordings and device profiles may hold, besides kTimeLimit, kNameLimit and
// kColumnLimit. docs/limits.md lists them.
namespace gestura::impl::inline body {

inline constexpr Limit kMotionSizeLimit{1'000'000'000, "bytes in a character, a clip or a recording"};

inline constexpr Limit kNodeLimit{20'000, "joints and other nodes", "export the character alone"};
inline constexpr Limit kNodeDepthLimit{1'000, "levels of nesting", "export the character alone"};
inline constexpr Limit kSkinLimit{1'000, "skins", "export the character alone"};
inline constexpr Limit kMeshLimit{20'000, "meshes", "export the character alone"};
inline constexpr Limit kVertexLimit{5'000'000, "vertices", "export a simpler mesh"};
inline constexpr Limit kMorphLimit{20'000, "morph targets", "leave some out"};
inline constexpr Limit kExpressionLimit{1'000, "expressions", "leave some out"};
inline constexpr Limit kGltfValueLimit{10'000'000, "values in a glTF file's JSON",
                                       "export the character alone"};
inline constexpr Limit kTexelLimit{std::size_t{8192} * 8192, "pixels in a texture"};

/// In the file's unit and in metres. Products of places and scales must still fit a float.
inline constexpr Limit kCoordinateLimit{1'000'000'000, "for a place or a scale",
                                        "check it and the nodes above"};

/// What a glTF file may decode to: so many bytes, and so many more for each of its own.
inline constexpr std::size_t kDecodedAllowance = 256'000'000;
inline constexpr std::size_t kDecodedPerByte = 64;

inline constexpr Limit kFrameLimit{5'000'000, "frames"};
inline constexpr Limit kChannelLimit{6 * kNodeLimit.most, "channels", "export the character alone"};

/// Resampling fills every pause, so a few wrong times in a small file would otherwise cost gigabytes.
inline constexpr Limit kPauseLimit{600, "s and one more for each frame",
                                   "check its times, or split it at its pauses"};

/// Nodes times frames, of a motion that is sampled and kept in memory; and of one that is posed as it is
/// written.
inline constexpr double kMostJointFrames = 1e8;
inline constexpr double kMostPosedJointFrames = 1e9;

inline constexpr Limit kRowLimit{kFrameLimit.most, "rows"};
inline constexpr Limit kRowSizeLimit{1'000'000, "bytes in a row", "put each frame in a row of its own"};
inline constexpr Limit kTableCellLimit{200'000'000, "cells"};
inline constexpr Limit kLineValueLimit{1'000'000, "values in a line", "give each frame a line of its own"};
inline constexpr Limit kRecordingValueLimit{50'000'000, "values in a JSON recording",
                                            "save it as JSON Lines"};
inline constexpr Limit kBodyLimit{64, "bodies in a frame", "check its times"};
inline constexpr double kLargestTimestamp = 1e20;  ///< In the file's unit. Nanoseconds since 1970 fit.
inline constexpr std::size_t kMostPeople = 256;
inline constexpr double kMostSolvedFrames = 1e6;  ///< Of all the people of a recording: about 3 GB.

inline constexpr Limit kDeviceSizeLimit{1'000'000, "bytes in a device profile", "is it the right file?"};
inline constexpr Limit kDeviceJointLimit{1'000, "joints of a device", "leave some out"};
inline constexpr Limit kDeviceAliasLimit{16, "aliases of a joint", "leave some out"};
inline constexpr Limit kDeviceSubsetLimit{32, "subsets of a device", "leave some out"};

// Each of these throws Error past a limit.

/// Of a motion that is stored as whole frames.
void checkLength(double seconds, std::size_t frames, const Location& where);

/// `file` may be empty.
void checkBakedLength(double seconds, double fps, const Skeleton& skeleton, const std::string& file,
                      double most = kMostJointFrames);

/// How far the nodes lie and are scaled, at rest or as any keys of the clips together could have them.
void checkRange(const Skeleton& skeleton, std::span<const Clip> clips, const std::string& file);

void checkModel(const Model& model);

}  // namespace gestura::impl::inline body
