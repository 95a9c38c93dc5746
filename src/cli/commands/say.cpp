#include "cli/commands.hpp"
#include "cli/performance.hpp"
#include "gestura/speech.hpp"

namespace gestura::cli {
namespace {

struct SayArguments : PerformanceArguments {
  std::optional<std::string> text;
  std::string file;
  std::string audio;
  std::string words;
  std::string script;
};

SpeechRules rulesOf(const SayArguments& arguments) {
  if (arguments.tagsOnly) return SpeechRules::none();
  return arguments.rules.empty() ? SpeechRules::english() : SpeechRules::load(pathOf(arguments.rules));
}

void say(const SayArguments& arguments) {
  if (arguments.text.has_value() == !arguments.file.empty())
    throw UsageError("give either the text, in quotes, or a file that holds it, with --file");
  checkRules(arguments);
  const OutputWriter writer = writerFor(
      arguments, {arguments.file, arguments.audio, arguments.words, arguments.rules}, {arguments.script});
  const CharacterOptions character = characterOptions(arguments);

  const auto savesAs = [&](std::string_view extension) { return hasExtension(arguments.script, extension); };
  if (!arguments.script.empty() && !savesAs(".bml") && !savesAs(".xml") && !savesAs(".json"))
    throw UsageError("--script " + arguments.script + ": use .bml, .xml or .json");

  Speech speech = arguments.text ? Speech(*arguments.text) : Speech::load(pathOf(arguments.file));
  if (!arguments.audio.empty()) speech.loadAudio(pathOf(arguments.audio));
  if (!arguments.words.empty()) speech.loadTimings(pathOf(arguments.words));
  const Repertoire repertoire = loadRepertoire(loadCharacter(arguments), arguments);
  const Script script =
      speech.script(repertoire, character.settings, {rulesOf(arguments), {}, warningHandler(arguments)});
  perform(repertoire, {{script}}, character, arguments, writer);
  if (!arguments.script.empty()) script.save(pathOf(arguments.script));
}

}  // namespace

void addSay(Program& program) {
  const auto [command, arguments] = program.add("say", "Speak a text, with gestures on its words", say);
  command.custom(
      "text", [&text = arguments.text](const std::string& given) { text = given; }, "TEXT",
      "In quotes; a tag such as [BIG] goes before its word");
  command
      .text("--file", arguments.file, "FILE.txt", "Read the text from a file, or with - from standard input")
      .notEmpty();
  command.text("--audio", arguments.audio, "FILE.wav", "Your own recording of the text").notEmpty();
  command
      .text("--words", arguments.words, "FILE.json",
            "Timings from Whisper, OpenAI, Azure, ElevenLabs, Polly or TalkingHead")
      .notEmpty();
  addRules(command, arguments);
  command.text("--script", arguments.script, "FILE", "Write the result as .bml or .json, to edit and render")
      .notEmpty();
  addPerformance(command, arguments);
}

}  // namespace gestura::cli
