#include "api/access.hpp"
#include "api/scene/scene_state.hpp"
#include "api/text_annotator.hpp"
#include "behavior/deferred_audio.hpp"
#include "speech/text/words.hpp"

namespace gestura {
namespace {

/// For a line of tags alone, such as "[SHRUG]".
std::optional<impl::Block> wordlessBlock(const impl::Dialogue::Speech& line,
                                         const impl::Repertoire& repertoire,
                                         const impl::CharacterSettings& settings,
                                         const SpeechOptions& options) {
  if (!line.text.starts_with('[') || !line.audio.empty() || !line.timings.empty()) return std::nullopt;
  impl::TaggedText text =
      impl::TextAnnotator(repertoire.packs(), settings, {SpeechRules::none(), options.passedTags})
          .split(line.text, {});
  if (!impl::splitWords(text.spoken).empty()) return std::nullopt;
  return impl::TextAnnotator(repertoire.packs(), settings, options).blockWithoutWords(std::move(text.tags));
}

}  // namespace

void impl::DraftState::voice() {
  while (sources.size() < lines.size()) {
    Line& line = lines[sources.size()];
    const auto write = [&](const SpeechOptions& with) {
      const Repertoire& repertoire = *speakers.at(line.speaker).repertoire;
      if (std::optional<Block> block = screenplay
                                           ? wordlessBlock(screenplay->dialogue.speeches[sources.size()],
                                                           repertoire, line.settings, with)
                                           : std::nullopt) {
        line.written.block = std::move(*block);
        return sources.push_back(nullptr);
      }
      const Script script = Access::script(line.speech, repertoire, line.settings, hasTime, with);
      line.written.block = Access::block(script);
      line.speech = Speech("");  // Frees a recording's bytes.
      sources.push_back(Access::sources(script));
    };
    if (!screenplay) return write(options);

    const Location where{screenplay->dialogue.file, screenplay->dialogue.speeches[sources.size()].line};
    SpeechOptions own = options;
    std::vector<std::string> warnings;
    own.onWarning = [&](const std::string& message) { warnings.push_back(message); };
    try {
      write(own);
    } catch (const Error& error) {
      fail(where, error.what());
    }
    line.written.block.file = screenplay->dialogue.file;
    for (Behavior& behavior : line.written.block.behaviors) behavior.line = where.line;
    for (const std::string& message : warnings) warn(options.onWarning, where, message);
  }
}

Draft::Draft(std::unique_ptr<impl::DraftState> state) : state_(std::move(state)) {}
Draft::~Draft() = default;
Draft::Draft(Draft&&) noexcept = default;
Draft& Draft::operator=(Draft&&) noexcept = default;

std::size_t Draft::lineCount() const { return state_->lines.size(); }

void Draft::rehearse(bool opening) {
  state_->voice();
  for (const impl::DraftState::Line& line : state_->lines) {
    // The repertoire keeps what an understudy has fitted and styled.
    const auto& [repertoire, targets] = state_->speakers.at(line.speaker);
    impl::Performer understudy(repertoire, line.settings);
    understudy.targets() = targets;
    understudy.perform(line.written.block, 0);
    if (!std::exchange(opening, false)) continue;
    for (const impl::Outcome& speech : understudy.speeches(0)) {
      if (!speech.utterance->deferred.empty()) speech.utterance->deferred.front()->audio();
    }
  }
}

}  // namespace gestura
