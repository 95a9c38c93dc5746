#include "api/character_state.hpp"

#include <fmt/core.h>

#include "formats/script/feedback_xml.hpp"

namespace gestura::impl {
namespace {

/// Lets `fill` write all of `values`, but for those at the indices of `kept`.
template <typename Value, typename Fill>
void fillAround(std::span<Value> values, std::vector<std::pair<int, Value>>& kept, Fill fill) {
  for (auto& [index, value] : kept) value = values[index];
  fill();
  for (const auto& [index, value] : kept) values[index] = value;
}

}  // namespace

void CharacterState::sample(const PoseBuffers& buffers, Goals& goals) {
  performer.readMasked(buffers.local(), now);
  performer.sample(now, !buffers.face().empty(), goals);
}

void CharacterState::finish(Goals& goals, const PoseBuffers& buffers) {
  const Avatar& avatar = performer.repertoire().avatar();
  std::optional<FacePose> shown;
  FacePose* face = buffers.face().empty() ? nullptr : &shown.emplace();
  fillAround(buffers.local(), maskedNodes, [&] { performer.finish(now, goals, buffers.local(), face); });
  if (shown) fillAround(buffers.face(), maskedChannels, [&] { avatar.face.weigh(*shown, buffers.face()); });
  if (!buffers.world().empty()) computeWorld(avatar.rig.skeleton(), buffers.local(), buffers.world());
}

void interruptOtherLines(Performer& performer, Seconds now, Seconds before) {
  constexpr Seconds kRounding = 1e-6;
  Block block;
  for (const Outcome& speech : performer.speeches(now + kRounding)) {
    if (speech.sync[kStart] < before) block.interrupt.emplace_back(speech.block);
  }
  if (!block.interrupt.empty()) performer.perform(std::move(block), now);
}

Listeners listenersOf(const CharacterOptions& options) {
  Listeners listeners{options.onWarning, options.onLog};
  if (options.onFeedback)
    listeners.feedback = [take = options.onFeedback](const Feedback& feedback) {
      take(feedbackXml(feedback));
    };
  return listeners;
}

Vec3 checkedTarget(std::string_view name, const Position& position) {
  if (name.empty()) throw Error("a target needs a name");
  if (!std::ranges::all_of(position, [](float metres) { return std::abs(metres) <= 1e6F; }))
    throw Error(fmt::format("the target \"{}\" must be within 1000 km of the origin", name));
  return {position[0], position[1], position[2]};
}

}  // namespace gestura::impl
