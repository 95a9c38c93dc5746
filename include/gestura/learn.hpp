#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gestura/recording.hpp"

namespace gestura {

/// Times are seconds from the motion's first frame.
struct LearnOptions {
  std::string lexeme;  ///< Required. Further gestures of the same motion become LEXEME_2, LEXEME_3 and so on.
  std::string description;         ///< Empty keeps what the pack has.
  std::vector<std::string> words;  ///< Spoken words that call for it. None keeps what the pack has.
  std::string hand;                ///< "left", "right" or "both". Empty: those that move.
  std::string handShape;           ///< Such as "open" or "point". Empty: the motion's own fingers.
  /// Any of ready, strokeStart, stroke, strokeEnd and relax. Only the gesture that they fall in is learned.
  std::map<std::string, double> sync;
  double from = 0;
  std::optional<double> to;
  int pick = 0;                  ///< Learns only the gesture with this number, from 1. 0 learns all.
  bool whole = false;            ///< One gesture, with nothing cut off.
  bool posture = false;          ///< An idle loop, named by `lexeme`, instead of a gesture.
  bool mirror = false;           ///< Swaps left and right.
  std::optional<Rig> character;  ///< For the contact sheets. Unset: the mannequin.
  std::string take;              ///< Which of a file's clips. Empty: the first.
  LoadOptions source;            ///< Its handler receives every warning, before the pack is changed.
};

/// A gesture or posture that is now in a pack.
struct Learned {
  std::string lexeme;
  std::string hand;  ///< As BML's mode. Empty for a posture.
  /// All seven points, on the motion's clock. A rise or fall that was added may lie outside the motion.
  std::map<std::string, double> sync;
  std::filesystem::path clip;
  std::filesystem::path sheet;
  bool replaced = false;
};

/// Finds the gestures in a motion and adds them to `pack`, a folder or a pack.json, which is made if need be.
/// They replace those last learned under the same lexeme, and the rest of the pack stays as it was written.
/// Throws Error. If it throws or is interrupted, the pack offers what it did before.
std::vector<Learned> learn(const std::filesystem::path& clip, const std::filesystem::path& pack,
                           const LearnOptions& options);

/// The same from one of the people in a recording.
std::vector<Learned> learn(const SolvedRecording& recording, const std::filesystem::path& pack,
                           const LearnOptions& options, int body = 0);

/// Stores in `pack` new times for ready, strokeStart, stroke, strokeEnd and relax of the motion `name`, from
/// whichever pack the repertoire has it. They count in every repertoire that includes `pack`. Throws Error.
void saveSync(const Repertoire& repertoire, const std::string& name,
              const std::map<std::string, double>& sync, const std::filesystem::path& pack);

/// Takes out of `pack` what `saveSync` stored, so that the motion has its own times again. Throws Error.
void restoreSync(const Repertoire& repertoire, const std::string& name, const std::filesystem::path& pack);

/// The names of the repertoire's motions for which `pack` holds such times. Throws Error.
std::vector<std::string> retimedMotions(const Repertoire& repertoire, const std::filesystem::path& pack);

/// The lexemes of the gestures that were learned into `pack`, which need not exist. Throws Error.
std::vector<std::string> learnedGestures(const std::filesystem::path& pack);

/// Those of them that learning `lexeme` would replace or remove.
std::vector<std::string> gesturesReplacedBy(const std::string& lexeme, const std::filesystem::path& pack);

/// Deletes one of them, with its clip. LEXEME_2 and the rest of the pack stay. Throws Error.
void deleteGesture(const std::string& lexeme, const std::filesystem::path& pack);

/// Whether `file` has the extension of a clip, for the first `learn`. Any other may be a Recording.
bool isClipFile(const std::filesystem::path& file);

}  // namespace gestura
