#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline formats {

/// One gesture or posture, ready to store.
struct LearnedEntry {
  std::string lexeme;
  std::string vrma;
  std::string sheet;  ///< A PNG.
  SyncTimes sync{};
  Hands hands = Hands::Both;
  Seconds origin = 0;  ///< The source's time at the clip's first frame.
};

/// All that is learned from one motion.
struct Lesson {
  std::string lexeme;  ///< As asked for.
  std::string source;  ///< The motion's name.
  bool posture = false;
  /// Both are for the first entry. Empty keeps what the pack has.
  std::string description;
  std::vector<std::string> words;
  std::vector<LearnedEntry> entries;
};

struct StoredEntry {
  std::filesystem::path clip;
  std::filesystem::path sheet;
  bool replaced = false;
};

/// A speaker, ready to store.
struct SpeakerLesson {
  Speaker speaker;
  std::string description;  ///< Empty keeps what the pack has.
  std::string source;
  std::string phrases;                   ///< The bytes of that file.
  std::vector<std::string_view> fitted;  ///< Its other dials stay as the pack has them.
};

/// Throws Error unless a pack can hold `lexeme` and a script can ask for it. `what` is for the message.
void checkLexeme(std::string_view lexeme, std::string_view what = "lexeme");

/// The pack.json that `pack` means, which need not exist. Throws Error for what cannot be added to.
std::filesystem::path packFileToEdit(const std::filesystem::path& pack);

/// Names for `count` gestures: LEXEME, LEXEME_2 and so on, passing over those that mean something else.
std::vector<std::string> lexemesFor(const std::filesystem::path& packFile, const std::string& lexeme,
                                    std::size_t count);

/// Puts the lesson in place of the last one of its lexeme. New clips get new names and pack.json is replaced
/// in one step, so the pack is at every moment either the old one or the new.
std::vector<StoredEntry> storeLesson(const std::filesystem::path& packFile, const Lesson& lesson,
                                     const WarningHandler& warnings);

/// Puts `retiming` in place of any that the pack has for that motion.
void storeRetiming(const std::filesystem::path& packFile, const Retiming& retiming);

/// Takes out what storeRetiming stored for that motion. Throws Error if there is nothing.
void removeRetiming(const std::filesystem::path& packFile, const Retiming& retiming);

/// With its clip, sheet and retiming. Throws Error unless `learn` made a gesture of that lexeme.
void removeLearnedGesture(const std::filesystem::path& packFile, const std::string& lexeme);

/// Of all the learned gestures, or of those that a `lesson` of that lexeme would replace or remove.
std::vector<std::string> learnedLexemes(const std::filesystem::path& packFile,
                                        const std::optional<std::string>& lesson = {});

/// Throws Error if the pack has a speaker of that name that was not learned.
void checkSpeakerName(const std::filesystem::path& packFile, const std::string& name);

/// As storeLesson. Returns whether it replaced one.
bool storeSpeaker(const std::filesystem::path& packFile, const SpeakerLesson& lesson);

/// With its phrases. Throws Error unless `learn` made a speaker of that name.
void removeLearnedSpeaker(const std::filesystem::path& packFile, const std::string& name);

std::vector<std::string> learnedSpeakerNames(const std::filesystem::path& packFile);

/// Without their times.
std::vector<Retiming> storedRetimings(const std::filesystem::path& packFile);

}  // namespace gestura::impl::inline formats
