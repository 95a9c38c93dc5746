#include "gestura/character.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/pose_buffers.hpp"
#include "core/text.hpp"
#include "formats/reports.hpp"
#include "formats/script/style_text.hpp"
#include "formats/sound/wav_writer.hpp"
#include "frame/solve/solver.hpp"

namespace gestura {

std::string SpokenAudio::wav() const { return impl::wavBytes({rate, *samples}); }

Character::Character(const Repertoire& repertoire, const CharacterOptions& options)
    : state_(std::make_shared<impl::CharacterState>(
          impl::CharacterState{{impl::Access::repertoire(repertoire),
                                impl::Access::settings(options.settings), impl::listenersOf(options)}})) {
  const impl::Avatar& avatar = state_->performer.repertoire().avatar();
  const impl::Mask& mask = state_->performer.settings().mask;
  if (mask == impl::Mask{}) return;
  const std::vector<bool> masked = maskedNodes(avatar.rig, mask);
  for (int node = 0; node < std::ssize(masked); ++node) {
    if (masked[node]) state_->maskedNodes.emplace_back(node, impl::Transform{});
  }
  for (int channel = 0; channel < std::ssize(avatar.face.channels()); ++channel) {
    if (leavesAlone(mask, avatar.face.channels()[channel].parts))
      state_->maskedChannels.emplace_back(channel, 0.0F);
  }
}

Character::~Character() = default;
Character::Character(Character&&) noexcept = default;
Character& Character::operator=(Character&&) noexcept = default;

void Character::perform(const Script& script) {
  state_->performer.expire(state_->now);
  state_->performer.perform(impl::Access::sharedBlock(script), state_->now);
}

std::string Character::interrupt() { return state_->performer.interrupt(state_->now); }

void Character::setAttention(Attention attention) {
  state_->performer.expire(state_->now);
  state_->performer.attend(static_cast<impl::Attention>(attention), state_->now);
}

void Character::setTarget(std::string_view name, const Position& position) {
  state_->performer.moveTarget(name, impl::checkedTarget(name, position), state_->now);
}

void Character::setStyle(std::string_view effort, std::string_view shape) {
  const impl::StyleChange change = impl::parseStyle(effort, shape, {});
  state_->performer.expire(state_->now);
  state_->performer.changeStyle(change, state_->now);
}

void Character::setEmotion(std::string_view emotion) {
  state_->performer.expire(state_->now);
  state_->performer.changeEmotion(impl::trimmed(emotion), state_->now);
}

void Character::set(std::string_view key, std::string_view value) {
  impl::CharacterSettings changed = state_->performer.settings();
  assignSetting(changed, key, value, true);
  if (impl::sameIgnoringCase(impl::trimmed(key), "attention"))
    return setAttention(static_cast<Attention>(changed.attention.value_or(impl::Attention::Idle)));
  if (changed.emotion != state_->performer.settings().emotion) return setEmotion(changed.emotion);
  state_->performer.expire(state_->now);
  state_->performer.changeParts(changed, state_->now);
}

void Character::setBase(std::span<const JointPose> local) {
  const std::size_t count = local.empty() ? 0 : state_->performer.repertoire().avatar().rig.tPose().size();
  if (local.size() < count) throw Error("a base pose needs every joint of the rig");
  if (!state_->performer.setBase({reinterpret_cast<const impl::Transform*>(local.data()), count},
                                 state_->now))
    throw Error("a base pose must be finite, and its rotations unit quaternions");
}

void Character::setRepertoire(const Repertoire& repertoire) {
  const std::shared_ptr<const impl::Repertoire>& fitted = impl::Access::repertoire(repertoire);
  if (&fitted->avatar() != &state_->performer.repertoire().avatar())
    throw Error("the repertoire was made for another rig than the character's");
  state_->performer.changeRepertoire(fitted);
}

void Character::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("a character's clock only runs forwards");
  state_->now += seconds;
  state_->performer.advance(state_->now);
}

double Character::time() const { return state_->now; }

void Character::pose(std::span<JointPose> local, std::span<WorldMatrix> world, std::span<float> face) const {
  const impl::Avatar& avatar = state_->performer.repertoire().avatar();
  const impl::PoseBuffers buffers(avatar.rig.skeleton(), avatar.face.channels().size(), local, world, face);
  impl::Goals goals;
  state_->sample(buffers, goals);
  solve(*avatar.physique, state_->performer.repertoire().limbs(), {&goals, 1});
  state_->finish(goals, buffers);
}

std::vector<SpokenAudio> Character::sounds() const {
  std::vector<SpokenAudio> sounds;
  for (const impl::Outcome& outcome : state_->performer.speeches(state_->now)) {
    if (!outcome.utterance->audio) continue;
    const std::shared_ptr<const impl::Audio>& audio = outcome.utterance->audio;
    sounds.push_back({outcome.id,
                      outcome.sync[impl::kStart],
                      outcome.sync[impl::kEnd],
                      audio->rate,
                      {audio, &audio->all()}});
  }
  return sounds;
}

std::string Character::plan() const { return impl::planJson(state_->performer.outline()); }

}  // namespace gestura
