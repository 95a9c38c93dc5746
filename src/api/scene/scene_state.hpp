#pragma once

#include <filesystem>

#include "formats/script/screenplay.hpp"
#include "formats/source_files.hpp"
#include "gestura/scene.hpp"
#include "scene/line_queue.hpp"

namespace gestura::impl {

/// What a Screenplay holds.
struct ScreenplayState {
  Dialogue dialogue;
  std::vector<gestura::Role> roles;
  std::optional<std::filesystem::path> folder;  ///< Unset: it may open no file.
  Sources sources;

  /// Of a file that the line of that number names. Throws Error if it may open none.
  std::filesystem::path pathOf(const std::string& name, int line) const;
};

/// Stands the roles where the header has them.
void takePlaces(const Dialogue& dialogue, Party& party);

/// What a Scene holds.
struct SceneState {
  Party party;
  Conversation conversation{party};
  LineQueue lines{party, conversation};
  std::vector<Sources> sources;  ///< Of the lines, for a bake.
  std::uint64_t linesSaid = 0;
  bool isUpdating = false;

  /// Does what is due, unless a handler of a character's calls it while it does.
  void update();
  void advanceTo(Seconds time);

  /// Checks and voices a line. `mood` is the one that its character will have by then.
  SceneLine write(const Participant& speaker, const Speech& speech, const LineOptions& line,
                  const std::string& mood, bool hasTime, const SpeechOptions& options);
  void play(const ScreenplayState& screenplay, const SpeechOptions& options);
};

}  // namespace gestura::impl
