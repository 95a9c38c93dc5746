#include "api/character_state.hpp"

#include <fmt/core.h>

#include "formats/script/feedback_xml.hpp"

namespace gestura::impl {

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
