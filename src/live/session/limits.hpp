#pragma once

#include <chrono>
#include <cstddef>

/// What one server takes on, beside its Capacity. docs/server.md lists these.
namespace gestura::live::limits {

inline constexpr std::size_t kMegabyte = 1 << 20;

inline constexpr std::size_t kConnections = 256;
inline constexpr std::size_t kHeaderBytes = 16 << 10;
inline constexpr std::size_t kMessageBytes = 16 * kMegabyte;
inline constexpr std::size_t kUploadBytes = 128 * kMegabyte;
inline constexpr std::size_t kUploadsAtOnce = 4;
inline constexpr std::size_t kUnsentBytes = 16 * kMegabyte;
inline constexpr std::chrono::seconds kSilence{60};

inline constexpr std::size_t kNameBytes = 128;

inline constexpr std::size_t kScriptBytes = 256 << 10;
inline constexpr std::size_t kTextBytes = 10'000;
inline constexpr std::size_t kRecordingSeconds = 1800;
inline constexpr std::size_t kChunkSeconds = 30;
inline constexpr std::size_t kOpenBlocks = 256;
inline constexpr std::size_t kTargets = 256;
inline constexpr std::size_t kBodies = 16;

inline constexpr std::size_t kScenes = 256;
inline constexpr std::size_t kScreenplayBytes = 64 << 10;
inline constexpr std::size_t kBakedScreenplayBytes = 16 << 10;
inline constexpr std::size_t kQueuedLines = 4096;

/// Of a bake or a take.
inline constexpr double kSeconds = 600;
inline constexpr double kJointFrames = 1e7;
inline constexpr std::size_t kTakeFrames = 72'000;
inline constexpr std::size_t kTakes = 1000;
inline constexpr std::size_t kSpeakerTakes = 16;  ///< That one request learns from.

}  // namespace gestura::live::limits
