#include "gestura/character.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "formats/reports.hpp"
#include "formats/script/style_text.hpp"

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

// The caller's buffers are filled in place.
static_assert(sizeof(JointPose) == sizeof(impl::Transform) &&
              offsetof(JointPose, rotation) == offsetof(impl::Transform, rotation) &&
              offsetof(impl::Quat, x) == 0 && sizeof(WorldMatrix) == sizeof(impl::Mat4));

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
  state_->performer.perform(impl::Access::block(script), state_->now);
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

void Character::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("a character's clock only runs forwards");
  state_->now += seconds;
  state_->performer.advance(state_->now);
}

double Character::time() const { return state_->now; }

void Character::pose(std::span<JointPose> local, std::span<WorldMatrix> world, std::span<float> face) const {
  const impl::Avatar& avatar = state_->performer.repertoire().avatar();
  const impl::Rig& rig = avatar.rig;
  const std::size_t count = rig.skeleton().nodes.size();
  if (local.size() < count || (!world.empty() && world.size() < count))
    throw Error("a pose needs room for every joint of the rig");

  if (!face.empty() && face.size() < avatar.face.channels().size())
    throw Error("a face needs room for every face channel of the rig");

  const std::span transforms(reinterpret_cast<impl::Transform*>(local.data()), count);
  impl::FacePose shown;
  fillAround(transforms, state_->maskedNodes,
             [&] { state_->performer.nodesAt(state_->now, transforms, face.empty() ? nullptr : &shown); });
  if (!face.empty()) fillAround(face, state_->maskedChannels, [&] { avatar.face.weigh(shown, face); });
  if (!world.empty())
    computeWorld(rig.skeleton(), transforms, {reinterpret_cast<impl::Mat4*>(world.data()), count});
}

std::string Character::plan() const { return impl::planJson(state_->performer.plan()); }

}  // namespace gestura
