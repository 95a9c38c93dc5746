#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gestura/recording.hpp"

namespace gestura {

/// Somebody talking: a clip or a recording, with its sound if there is any.
struct SpeakerTake {
  /// A clip, or a recording that needs no options. With `clipBytes` or `recording` it is only a name.
  std::filesystem::path file;
  std::optional<std::string> clipBytes;
  std::string take;  ///< Which of a file's clips. Empty: all of them, or with sound, the first.
  std::optional<SolvedRecording> recording;
  int body = 0;

  std::filesystem::path audioFile;  ///< WAV, MP3, Ogg Vorbis, Opus or FLAC,
  std::string audioBytes;           ///< or the same from memory.
  double audioStart = 0;            ///< Seconds after the motion's first frame. It may be negative.
};

struct SpeakerOptions {
  std::string name;         ///< Required.
  std::string description;  ///< Empty keeps what the pack has.
  bool mirror = false;      ///< Swaps left and right.
  LoadOptions source;       ///< Its handler receives every warning, before the pack is changed.
};

/// A speaker that is now in a pack.
struct LearnedSpeaker {
  std::string name;
  double seconds = 0;  ///< Of talking, in all the takes.
  int phrases = 0;     ///< That were kept, as for the next.
  int strokes = 0;
  std::string posture;                   ///< Where the hands rest. Empty: at the sides.
  std::map<std::string, double> dials;   ///< Those that were fitted.
  std::vector<std::string> unseen;       ///< Those that the takes do not show.
  std::map<std::string, double> effort;  ///< With `shape`, what brings the default speaker nearest.
  std::map<std::string, double> shape;
  std::string nearest;              ///< Of the built-in speakers.
  std::vector<std::string> report;  ///< All that, in sentences.
  bool replaced = false;

  /// With these members as its keys, but `speaker` for `name`.
  std::string json() const;
};

/// Fits a speaker's dials to the takes, cuts them into phrases and strokes for it, and adds it to `pack`, a
/// folder or a pack.json, which is made if need be. It replaces one that was learned under that name.
/// Throws Error. If it throws or is interrupted, the pack offers what it did before.
LearnedSpeaker learnSpeaker(const std::vector<SpeakerTake>& takes, const std::filesystem::path& pack,
                            const SpeakerOptions& options);

/// The names of the speakers that were learned into `pack`, which need not exist. Throws Error.
std::vector<std::string> learnedSpeakers(const std::filesystem::path& pack);

/// Whether it is one of them, however it is typed. Throws Error.
bool isLearnedSpeaker(const std::string& name, const std::filesystem::path& pack);

/// Deletes one of them, with its motion. Throws Error.
void deleteSpeaker(const std::string& name, const std::filesystem::path& pack);

}  // namespace gestura
