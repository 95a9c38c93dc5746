#include <fmt/core.h>

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/render.hpp"
#include "api/scene/scene_state.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"

namespace gestura {
namespace {

/// One character as the scene is played through.
struct Player {
  std::shared_ptr<impl::CharacterState> state;
  impl::Sources sources;
  std::vector<impl::Feedback> feedback;
};

void checkCast(const ScreenplayOptions& options, const impl::ScreenplayState& screenplay) {
  std::vector<std::string> names(screenplay.roles.size());
  std::ranges::transform(screenplay.roles, names.begin(), &Role::name);
  for (const auto& entry : options.cast) {
    if (std::ranges::none_of(
            names, [&](const std::string& name) { return impl::sameIgnoringCase(name, entry.first); }))
      impl::fail({screenplay.dialogue.file}, fmt::format("the cast has {}, who is not in it{}", entry.first,
                                                         impl::suggestion(entry.first, names)));
  }
  if (options.render.idleEnds) throw Error("a scene has no idle ends, since its characters face each other");
  if (impl::Access::settings(options.render.character.settings).lock)
    throw Error("a scene takes no locked plan");
}

/// Each rig is loaded and fitted once, however many play it.
class RigCache {
 public:
  RigCache(const ScreenplayOptions& options, const impl::ScreenplayState& screenplay)
      : options_(options), screenplay_(screenplay) {}

  const Repertoire& repertoireOf(const impl::Dialogue::Role& role) {
    const Rig& rig = rigOf(role);
    const std::vector<Pack> packs = options_.packs.empty() ? std::vector{Pack::builtin()} : options_.packs;
    return repertoires_.try_emplace(impl::Access::avatar(rig).get(), rig, packs).first->second;
  }

 private:
  const Rig& rigOf(const impl::Dialogue::Role& role) {
    for (const auto& [name, rig] : options_.cast) {
      if (impl::sameIgnoringCase(name, role.name)) return rig;
    }
    if (const auto known = rigs_.find(role.rig); known != rigs_.end()) return known->second;
    const LoadOptions loading{.onWarning = options_.render.character.onWarning};
    return rigs_
        .emplace(role.rig, role.rig.empty() ? Rig::mannequin()
                                            : Rig::load(screenplay_.pathOf(role.rig, role.line), loading))
        .first->second;
  }

  const ScreenplayOptions& options_;
  const impl::ScreenplayState& screenplay_;
  std::map<std::string, Rig> rigs_;
  std::map<const impl::Avatar*, Repertoire> repertoires_;
};

/// A speaker that was chosen for the role yields to one that was asked for, and is left out if no pack has
/// it.
Settings settingsOf(Role role, const impl::Dialogue::Role& written, const Settings& base,
                    const impl::Packs& packs) {
  std::erase_if(role.settings, [&](const auto& setting) {
    if (setting.first != "speaker" || std::ranges::count(written.settings, setting) > 0) return false;
    return impl::Access::settings(base).speaker != impl::Speaker().name ||
           std::ranges::none_of(packs, [&](const auto& pack) {
             return std::ranges::count(pack->speakers, setting.second, &impl::Speaker::name) > 0;
           });
  });
  return role.over(base);
}

SpokenLine lineOf(const impl::SpeakingTurn& turn, const impl::Record& record, std::size_t castSize) {
  const auto& speech = *record.as<impl::SpeechBehavior>();
  SpokenLine line{turn.speaker->name, {}, turn.heard.start, turn.heard.end, speech.text};
  for (const impl::Addressing::Person& person : turn.addressing.addressed) {
    if (std::ranges::count(line.to, person.name) == 0) line.to.push_back(person.name);
  }
  if (line.to.size() > 1 && line.to.size() + 1 == castSize) line.to.clear();
  const std::vector<impl::Word>& words = speech.utterance->words;
  const auto unsaid =
      std::ranges::lower_bound(words, turn.heard.end - turn.origin - 1e-3, {}, &impl::Word::start);
  if (record.interrupted && unsaid != words.end())
    line.text = std::string(impl::trimmed(std::string_view(speech.text).substr(0, unsaid->offset))) + "—";
  if (line.text.ends_with("--")) line.text.replace(line.text.size() - 2, 2, "—");
  return line;
}

}  // namespace

Animation Screenplay::render(const ScreenplayOptions& options) const {
  const impl::Dialogue& dialogue = state_->dialogue;
  checkCast(options, *state_);
  const CharacterOptions& common = options.render.character;
  RigCache rigs(options, *state_);
  std::vector<Player> players(dialogue.roles.size());
  // The characters stay in it for good, so that they face each other to the last frame.
  const auto scene = std::make_shared<Scene>();
  impl::SceneState& state = *impl::Access::state(*scene);
  state.conversation.keepsPast = true;
  for (std::size_t i = 0; i < players.size(); ++i) {
    const Repertoire& repertoire = rigs.repertoireOf(dialogue.roles[i]);
    const auto& fitted = impl::Access::repertoire(repertoire);
    const Settings given = settingsOf(state_->roles[i], dialogue.roles[i], common.settings, fitted->packs());
    impl::CharacterSettings settings = impl::Access::settings(given);
    settings.targets.clear();
    impl::Listeners listeners = impl::listenersOf(common);
    listeners.feedback = [&heard = players[i].feedback,
                          own = listeners.feedback](const impl::Feedback& message) {
      heard.push_back(message);
      if (own) own(message);
    };
    const auto& own = players[i].state =
        std::make_shared<impl::CharacterState>(impl::CharacterState{{fitted, settings, listeners}});
    players[i].sources = impl::combined({impl::Access::sources(repertoire), impl::Access::sources(given)});
    state.conversation.join(state.party.add(dialogue.roles[i].name, {own, &own->performer}, &own->now, {}));
  }
  std::map<std::pair<const impl::Participant*, int>, SpokenLine> spoken;
  state.conversation.onSpeech = [&](const impl::SpeakingTurn& turn, const impl::Record& record) {
    SpokenLine line = lineOf(turn, record, players.size());
    const auto [known, isNew] = spoken.try_emplace({turn.speaker, record.id}, line);
    line.to = known->second.to;
    known->second = std::move(line);
  };
  // A target that moves is laid out for where the characters stand.
  impl::takePlaces(dialogue, state.party);
  for (const impl::TargetKey& key : impl::Access::settings(common.settings).targets)
    state.party.setTarget(key.name, key.position, key.time);
  scene->play(*this, options.speech);
  while (!state.lines.empty()) state.advanceTo(std::max(state.lines.nextDue(), state.party.now));

  constexpr impl::Seconds kLastLook = 0.8;
  impl::Seconds duration = 0;
  for (const Player& player : players)
    duration = std::max(duration, player.state->performer.outline().duration);
  for (const auto& entry : spoken) duration = std::max(duration, entry.second.end + kLastLook);
  state.advanceTo(duration);
  state.conversation.onSpeech = {};

  state.sources.push_back(state_->sources);
  const impl::Sources ofLines = impl::combined(std::move(state.sources));
  std::vector<CastMember> cast;
  for (std::size_t i = 0; i < players.size(); ++i) {
    impl::Performer& performer = players[i].state->performer;
    performer.advance(impl::kNever);
    performer.retire();
    const std::string& name = dialogue.roles[i].name;
    impl::Footage footage = impl::footageOf({scene, &performer}, duration, options.render.fps, name);
    footage.plan.feedback = std::move(players[i].feedback);
    cast.push_back({name,
                    impl::Access::madeFrom(impl::combined({ofLines, players[i].sources}),
                                           impl::Access::make<Animation>(
                                               std::make_shared<const impl::Footage>(std::move(footage)))),
                    scene->placement(name)});
  }
  std::vector<SpokenLine> lines;
  lines.reserve(spoken.size());
  for (auto& entry : spoken) lines.push_back(std::move(entry.second));
  std::ranges::stable_sort(lines, {}, &SpokenLine::start);
  if (options.render.onProgress) options.render.onProgress(1);
  return Animation::together(std::move(cast), std::move(lines),
                             impl::toUtf8(impl::toPath(dialogue.file).stem()));
}

}  // namespace gestura
