#include "stage/targets.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl {

int Targets::indexOf(std::string_view name) const {
  const auto found = std::ranges::find_if(
      targets_, [&](const Target& target) { return sameIgnoringCase(target.name, name); });
  return found == targets_.end() ? -1 : static_cast<int>(found - targets_.begin());
}

Targets::Target* Targets::known(std::string_view name, Vec3 goal, Seconds time) {
  if (const int index = indexOf(name); index >= 0) return &targets_[index];
  targets_.push_back({std::string(name), goal, time});
  return nullptr;
}

void Targets::arriveAt(std::string_view name, Vec3 position, Seconds time) {
  const Vec3 goal = placement_.toLocal(position);
  Target* target = known(name, goal, time);
  if (target == nullptr) return;
  target->steps.push_back({target->lastSet, time, goal - target->goal});
  target->goal = goal;
  target->lastSet = time;
}

void Targets::moveTo(std::string_view name, Vec3 position, Seconds now) {
  const Vec3 goal = placement_.toLocal(position);
  Target* target = known(name, goal, now);
  if (target == nullptr) return;
  std::erase_if(target->steps, [&](const Step& step) { return step.end < now; });
  // Steps that overlap add up to an even glide.
  constexpr Seconds kLongestInterval = 0.2;
  const Seconds interval = std::min(now - target->lastSet, kLongestInterval);
  const Vec3 shoulders{0, 1.4F, 0};
  const Seconds duration =
      std::max(0.04 + 2 * interval, 0.8 * angleBetween(goal - shoulders, target->goal - shoulders));
  target->steps.push_back({now, now + duration, goal - target->goal});
  target->goal = goal;
  target->lastSet = now;
}

std::optional<Focus> Targets::find(std::string_view name) const {
  if (const int index = indexOf(name); index >= 0) return Focus{index};
  const std::vector<std::string_view> numbers = split(name, ", ");
  if (numbers.size() != 3) return std::nullopt;
  Vec3 position;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number = parseNumber(numbers[axis]);
    if (!number || std::abs(*number) > 1e6) return std::nullopt;
    position[axis] = static_cast<float>(*number);
  }
  return Focus{.point = placement_.toLocal(position)};
}

std::string Targets::explainMiss(std::string_view name) const {
  std::vector<std::string> names(targets_.size());
  std::ranges::transform(targets_, names.begin(), &Target::name);
  return fmt::format("no target is named \"{}\"{}", name,
                     names.empty() ? fmt::format("; place one, as with --target {}=1,1.5,2", name)
                                   : suggestion(name, names));
}

Vec3 Targets::at(const Focus& focus, Seconds time) const {
  if (focus.target < 0) return focus.point;
  const Target& target = targets_[focus.target];
  Vec3 position = target.goal;
  for (const Step& step : target.steps) position -= step.by * (1 - easeBetween(step.start, step.end, time));
  return position;
}

}  // namespace gestura::impl
