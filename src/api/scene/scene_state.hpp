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

/// What a Draft holds. Nothing in it points into the scene.
struct DraftState {
  struct Speaker {
    std::shared_ptr<const Repertoire> repertoire;
    Targets targets;
  };

  struct Line {
    std::string speaker;
    Speech speech;
    CharacterSettings settings;
    SceneLine written;  ///< Without its speaker, and until it is voiced without its block.
  };

  SpeechOptions options;
  std::shared_ptr<const ScreenplayState> screenplay;  ///< Null for a single line.
  bool hasTime = true;                                ///< For a first gesture to be prepared.
  std::map<std::string, Speaker> speakers;
  std::vector<Line> lines;
  std::vector<Sources> sources;  ///< One for each line that has been voiced.

  /// Those that have not been.
  void voice();
};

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

  /// Checks a line, and adds it to the draft. `mood` is the one that its character will have by then.
  void write(const Participant& speaker, Speech speech, const LineOptions& line, const std::string& mood,
             DraftState& draft);
  DraftState draft(const std::shared_ptr<const ScreenplayState>& screenplay, const SpeechOptions& options);

  /// Returns when its first line starts.
  Seconds queue(DraftState& draft);
};

}  // namespace gestura::impl
