#include "schedule/tracks/targets.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl::inline schedule {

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

void Targets::Target::step(Seconds start, Seconds end, Vec3 to, Seconds now) {
  // Keys that have not begun give way.
  while (!steps.empty() && steps.back().start > start) {
    goal = steps.back().from;
    steps.pop_back();
  }
  steps.push_back({start, end, goal, to - goal, steps.empty() ? end : std::max(end, steps.back().lastEnd)});
  goal = to;
  lastSet = now;
}

void Targets::arriveAt(std::string_view name, Vec3 position, Seconds time) {
  const Vec3 goal = placement_.toLocal(position);
  Target* target = known(name, goal, time);
  if (target != nullptr) target->step(target->lastSet, time, goal, time);
}

void Targets::putAt(std::string_view name, Vec3 position) {
  const Vec3 goal = placement_.toLocal(position);
  if (Target* target = known(name, goal, 0)) *target = {target->name, goal, 0};
}

void Targets::moveTo(std::string_view name, Vec3 position, Seconds now) {
  const Vec3 goal = placement_.toLocal(position);
  Target* target = known(name, goal, now);
  if (target == nullptr) return;
  target->steps.erase(target->steps.begin(),
                      std::ranges::lower_bound(target->steps, now, {}, &Step::lastEnd));
  // Steps that overlap add up to an even glide.
  constexpr Seconds kLongestInterval = 0.2;
  const Seconds interval = std::min(now - target->lastSet, kLongestInterval);
  const Vec3 shoulders{0, 1.4F, 0};
  const Seconds duration =
      std::max(0.04 + 2 * interval, 0.8 * angleBetween(goal - shoulders, target->goal - shoulders));
  target->step(now, now + duration, goal, now);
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
  auto step = std::ranges::upper_bound(target.steps, time, {}, &Step::lastEnd);
  Vec3 position = step == target.steps.end() ? target.goal : step->from;
  for (; step != target.steps.end() && step->start <= time; ++step)
    position += step->by * easeBetween(step->start, step->end, time);
  return position;
}

}  // namespace gestura::impl::inline schedule
