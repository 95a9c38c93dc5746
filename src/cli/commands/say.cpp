#include "cli/commands.hpp"
#include "cli/performance.hpp"
#include "gestura/speech.hpp"

namespace gestura::cli {
namespace {

struct SayArguments : OutputArguments {
  std::string script;
};

void say(const SayArguments& arguments) {
  const impl::Options& given = arguments.options;
  if (given.has("text") == given.has("text_file") &&
      (given.has("text") || !(given.has("audio") || given.has("timings"))))
    throw UsageError(
        "give either the text, in quotes, or a file that holds it, with --file; or --audio alone");
  checkRules(arguments);
  const OutputWriter writer = writerFor(arguments, {}, arguments.script);
  const CharacterOptions character = characterOptions(arguments);

  const auto savesAs = [&](std::string_view extension) { return hasExtension(arguments.script, extension); };
  if (!arguments.script.empty() && !savesAs(".bml") && !savesAs(".xml") && !savesAs(".json"))
    throw UsageError("--script " + arguments.script + ": use .bml, .xml or .json");

  const Speech speech = arguments.options.speech();
  const Repertoire repertoire = loadRepertoire(loadCharacter(arguments), arguments);
  const Script script = speech.script(repertoire, character.settings,
                                      {arguments.options.rules(), {}, warningHandler(arguments)});
  perform(repertoire, {{script}}, character, arguments, writer);
  if (!arguments.script.empty()) script.save(pathOf(arguments.script));
}

}  // namespace

void addSay(Program& program) {
  const auto [command, arguments] =
      program.add("say", "Speak a text or a recording, with gestures on its words", say);
  const auto into = [&options = arguments.options](impl::OptionId option) {
    return [&options, option](const std::string& given) { options[option] = {given}; };
  };
  command.custom("text", into("text"), "TEXT", "In quotes; a tag such as [BIG] goes before its word");
  command
      .custom("--file", into("text_file"), "FILE.txt",
              "Read the text from a file, or with - from standard input")
      .notEmpty();
  addOptions(command, arguments, {"audio", "audio_rate", "timings", "rules", "tags_only"});
  command.text("--script", arguments.script, "FILE", "Write the result as .bml or .json, to edit and render")
      .notEmpty();
  addPerformance(command, arguments);
}

}  // namespace gestura::cli
