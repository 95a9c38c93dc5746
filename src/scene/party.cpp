#include "scene/party.hpp"

#include <fmt/core.h>

#include "body/ik/avoidance.hpp"
#include "body/ik/bearing.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline scene {
namespace {

const BoneFrame& rigPlacementOf(const Participant& member) {
  return member.performer->repertoire().avatar().rig.placement();
}

BoneFrame placeFor(const Participant& member, Vec3 soles, float facing) {
  const BoneFrame& own = rigPlacementOf(member);
  const Quat turn = turnTo({facing, 0}) * glm::conjugate(own.rotation);
  return {soles - turn * own.position, turn};
}

/// Those of the base pose, which gestures and a speaker's sway leave alone.
Vec3 eyesOf(const Participant& member) {
  const Physique& physique = member.performer->context().physique();
  const Body& body = physique.body;
  HumanPose pose;
  member.performer->base().trunkAt(*member.clock, pose);
  Vec3 between = (body.offset(kLeftEye) + body.offset(kRightEye)) / 2.0F;
  // Without bones for them, the mesh says best how high they are.
  if (!body.present[kLeftEye])
    between.y = std::lerp(physique.feature(Place::Mouth, kLeft).local.y,
                          physique.feature(Place::Forehead, kLeft).local.y, 0.6F);
  return member.footing().toWorld(Trunk(body, pose)[kHead].toWorld(between));
}

}  // namespace

bool isEverybody(std::string_view name) {
  return sameIgnoringCase(name, kEverybody) || sameIgnoringCase(name, "everybody") ||
         sameIgnoringCase(name, "everyone");
}

std::uint64_t seedFor(std::string_view name, std::uint64_t seed) {
  for (const char letter : nameKey(name)) seed = scramble(seed + static_cast<unsigned char>(letter));
  return seed;
}

BoneFrame Participant::footing() const {
  const BoneFrame& own = rigPlacementOf(*this);
  return {place.toWorld(own.position), place.rotation * own.rotation};
}

Participant& Party::add(const std::string& name, std::shared_ptr<Performer> performer, Seconds* clock,
                        const std::optional<BoneFrame>& place) {
  kNameLimit.check(name.size(), {}, "a character's name");
  if (name.empty() || trimmed(name) != name || name.find(',') != std::string::npos || isEverybody(name))
    throw Error(
        fmt::format("\"{}\" cannot name a character: use no comma, no outer space, and not \"all\"", name));
  if (find(name) != nullptr ||
      std::ranges::any_of(targets_, [&](const auto& target) { return sameIgnoringCase(target.first, name); }))
    throw Error(fmt::format("the scene has a \"{}\" already", name));
  if (performer->context().partners() != nullptr)
    throw Error(fmt::format("the character for \"{}\" is in a scene already; remove it there first", name));
  kCastLimit.check(members_.size() + 1, {}, name);
  Participant& member = *members_.emplace_back(std::make_shared<Participant>(Participant{
      name, std::move(performer), clock, place.value_or(BoneFrame{}), place.has_value(), *clock}));
  arrange();
  return member;
}

void Party::remove(const Participant& member) {
  std::erase_if(members_, [&](const auto& other) { return other.get() == &member; });
  arrange();
}

std::vector<std::string> Party::names() const {
  std::vector<std::string> names(members_.size());
  std::ranges::transform(members_, names.begin(), &Participant::name);
  return names;
}

Participant* Party::find(std::string_view name) const {
  // The exact name is tried first, since folding the case of accented letters allocates.
  for (const auto& member : members_) {
    if (member->name == name) return member.get();
  }
  for (const auto& member : members_) {
    if (sameIgnoringCase(member->name, name)) return member.get();
  }
  return nullptr;
}

Participant& Party::named(std::string_view name) const {
  if (Participant* member = find(name)) return *member;
  throw Error(fmt::format("the scene has no character \"{}\"{}", name, suggestion(name, names())));
}

/// An arc that is open to +Z, as actors stand to be seen. Neighbours stand closer in a larger group.
void Party::arrange() {
  float count = 0;
  float size = 0;
  for (const auto& member : members_) {
    if (member->isPlaced) continue;
    ++count;
    size = std::max(size, member->performer->context().physique().size());
  }
  const float step = count < 2 ? 0 : (count == 2 ? 120.0F : 190.0F) * kDegree / (count - 1);
  const float gap = std::max(1.45F - 0.1F * count, 0.95F) * size;
  const float radius = count < 2 ? 0 : gap / (2 * std::sin(step / 2));
  const float widest = step * (count - 1) / 2;
  float angle = -widest;
  for (const auto& member : members_) {
    if (!member->isPlaced) {
      const Vec3 soles = Vec3(std::sin(angle), 0, (1 + std::cos(widest)) / 2 - std::cos(angle)) * radius;
      member->place = placeFor(*member, soles, -angle * (count == 2 ? 1 : 0.85F));
      angle += step;
    }
    member->eyes = eyesOf(*member);
  }
  for (const auto& member : members_) showTo(*member);
}

void Party::tell(const Participant& member, std::string_view name, Vec3 position) const {
  Targets& targets = member.performer->targets();
  const Vec3 own = member.place.toLocal(position);
  // Before the first frame there is nothing to move from.
  if (*member.clock == 0) return targets.putAt(name, own);
  targets.moveTo(name, own, *member.clock);
}

void Party::showTo(const Participant& member) const {
  for (const auto& other : members_) {
    if (other.get() != &member) tell(member, other->name, other->eyes);
  }
  for (const auto& [name, position] : targets_) tell(member, name, position);
}

void Party::place(Participant& member, const BoneFrame& place) {
  const bool wasPlaced = std::exchange(member.isPlaced, true);
  if (wasPlaced && place.position == member.place.position && place.rotation == member.place.rotation) return;
  member.place = place;
  showTo(member);
  followEyes();
}

void Party::stand(Participant& member, Vec3 soles, float facing) {
  place(member, placeFor(member, soles, facing));
}

void Party::setTarget(std::string_view name, Vec3 position, std::optional<Seconds> time) {
  if (find(name) != nullptr)
    throw Error(fmt::format("\"{}\" is a character, and cannot name a target", name));
  const auto known = std::ranges::find_if(
      targets_, [&](const auto& target) { return sameIgnoringCase(target.first, name); });
  if (known != targets_.end()) {
    known->second = position;
  } else {
    kListLimit.check(targets_.size() + 1, {}, "the number of targets");
    targets_.emplace_back(name, position);
  }
  for (const auto& member : members_) {
    if (time) {
      member->performer->targets().arriveAt(name, member->place.toLocal(position), *time - offsetOf(*member));
    } else {
      tell(*member, name, position);
    }
  }
}

void Party::moveClocks(Seconds time) {
  for (const auto& member : members_) member->lastClock = *member->clock += time - now;
  now = time;
}

void Party::followClocks() {
  Seconds most = 0;
  for (const auto& member : members_)
    most = std::max(most, *member->clock - std::exchange(member->lastClock, *member->clock));
  now += most;
}

void Party::followEyes() {
  constexpr float kUnnoticed = 0.04F;  // Metres.
  for (const auto& member : members_) {
    const Vec3 eyes = eyesOf(*member);
    if (glm::distance(eyes, member->eyes) < kUnnoticed) continue;
    member->eyes = eyes;
    for (const auto& other : members_) {
      if (other != member) tell(*other, member->name, eyes);
    }
  }
}

std::vector<std::string> Party::addressees(std::string_view list, const Participant& speaker) const {
  std::vector<std::string> found;
  const auto take = [&](const std::string& name) {
    if (name != speaker.name && std::ranges::count(found, name) == 0) found.push_back(name);
  };
  for (const std::string_view item : split(list, ",")) {
    const std::string_view name = trimmed(item);
    if (isEverybody(name)) {
      std::ranges::for_each(names(), take);
    } else if (find(name) == nullptr && speaker.performer->context().targets.find(name)) {
      take(std::string(name));
    } else if (!name.empty()) {
      take(named(name).name);
    }
  }
  return found;
}

}  // namespace gestura::impl::inline scene
