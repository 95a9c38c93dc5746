#include "gestura/character.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "formats/reports.hpp"
#include "formats/script/style_text.hpp"

namespace gestura {

// The caller's buffers are filled in place.
static_assert(sizeof(JointPose) == sizeof(impl::Transform) &&
              offsetof(JointPose, rotation) == offsetof(impl::Transform, rotation) &&
              offsetof(impl::Quat, x) == 0 && sizeof(WorldMatrix) == sizeof(impl::Mat4));

Character::Character(const Repertoire& repertoire, const CharacterOptions& options)
    : state_(std::make_shared<impl::CharacterState>(
          impl::CharacterState{{impl::Access::repertoire(repertoire),
                                impl::Access::settings(options.settings),
                                {options.onWarning, options.onLog}}})) {}

Character::~Character() = default;
Character::Character(Character&&) noexcept = default;
Character& Character::operator=(Character&&) noexcept = default;

void Character::perform(const Script& script) {
  state_->performer.expire(state_->now);
  state_->performer.perform(impl::Access::block(script), state_->now);
}

void Character::setStyle(std::string_view effort, std::string_view shape) {
  const impl::StyleChange change = impl::parseStyle(effort, shape, {});
  state_->performer.expire(state_->now);
  state_->performer.changeStyle(change, state_->now);
}

void Character::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("a character's clock only runs forwards");
  state_->now += seconds;
}

void Character::pose(std::span<JointPose> local, std::span<WorldMatrix> world) const {
  const impl::Rig& rig = state_->performer.repertoire().avatar().rig;
  const std::size_t count = rig.skeleton().nodes.size();
  if (local.size() < count || (!world.empty() && world.size() < count))
    throw Error("a pose needs room for every joint of the rig");

  const std::span transforms(reinterpret_cast<impl::Transform*>(local.data()), count);
  state_->performer.nodesAt(state_->now, transforms);
  if (!world.empty())
    computeWorld(rig.skeleton(), transforms, {reinterpret_cast<impl::Mat4*>(world.data()), count});
}

std::string Character::plan() const { return impl::planJson(state_->performer.plan()); }

}  // namespace gestura
