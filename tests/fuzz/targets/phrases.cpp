#include "fuzz/performing.hpp"
#include "gestura/speech.hpp"

namespace gestura::fuzz {

/// A learned speaker's motion, in which it then talks.
void phrases(std::string_view bytes) {
  const Pack own = Pack::parse(
      {{"pack.json", R"({"version": 1, "speakers": [{"name": "own", "phrases": "own.phrases"}]})"},
       {"own.phrases", std::string(bytes)}});
  const Repertoire repertoire(sharedMannequin(), {own, Pack::builtin()});
  static const Settings kSettings = Settings().set("speech.voice", "false").set("speaker", "own");
  static const Script kScript =
      Speech("Nobody lived there for years. The roof leaked, and the floor was rotten.")
          .script(sharedRepertoire(), Settings().set("speech.voice", "false"));
  Character character(repertoire, {kSettings});
  character.perform(kScript);
  playOut(character);
}

}  // namespace gestura::fuzz
