#include "gestura/character.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/pose_buffers.hpp"
#include "core/text.hpp"
#include "formats/reports.hpp"
#include "formats/script/style_text.hpp"
#include "formats/sound/wav_writer.hpp"

namespace gestura {

namespace {

/// Lets `fill` write all of `values`, but for those at the indices of `kept`.
template <typename Value, typename Fill>
void fillAround(std::span<Value> values, std::vector<std::pair<int, Value>>& kept, Fill fill) {
  for (auto& [index, value] : kept) value = values[index];
  fill();
  for (const auto& [index, value] : kept) values[index] = value;
}

}  // namespace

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

void Character::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("a character's clock only runs forwards");
  state_->now += seconds;
  state_->performer.advance(state_->now);
}

double Character::time() const { return state_->now; }

void Character::pose(std::span<JointPose> local, std::span<WorldMatrix> world, std::span<float> face) const {
  const impl::Avatar& avatar = state_->performer.repertoire().avatar();
  const impl::PoseBuffers buffers(avatar.rig.skeleton(), avatar.face.channels().size(), local, world, face);
  const std::span<impl::Transform> transforms = buffers.local();
  impl::FacePose shown;
  fillAround(transforms, state_->maskedNodes,
             [&] { state_->performer.nodesAt(state_->now, transforms, face.empty() ? nullptr : &shown); });
  if (!face.empty()) fillAround(face, state_->maskedChannels, [&] { avatar.face.weigh(shown, face); });
  if (!world.empty()) state_->performer.repertoire().poser().toWorld(transforms, buffers.world());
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
                      {audio, &audio->samples}});
  }
  return sounds;
}

std::string Character::plan() const { return impl::planJson(state_->performer.outline()); }

}  // namespace gestura
