#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "core/math.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura::test {

using impl::Vec3;

inline float degreesBetween(Vec3 a, Vec3 b) { return impl::angleBetween(a, b) / impl::kDegree; }

/// A live scene, seen from outside: by the joints of its rigs, at their placements.
struct LiveScene {
  struct Actor {
    std::string name;
    Rig rig;
    Character character;
    std::vector<std::string> feedback;
  };

  std::deque<Actor> actors;
  Scene scene;
  Warnings warnings;

  Character& add(const std::string& name, const Rig& rig = mannequin(), Settings settings = {},
                 const std::optional<Placement>& placement = {}) {
    settings.set("speech.voice", "false").setSeed(actors.size() + 1);
    const std::size_t index = actors.size();
    const auto hear = [this, index](const std::string& xml) { actors[index].feedback.push_back(xml); };
    static const Repertoire kShared(mannequin());
    const Repertoire repertoire = &rig == &mannequin() ? kShared : Repertoire(rig);
    actors.push_back({name, rig, Character(repertoire, {settings, warnings.handler(), {}, hear})});
    scene.add(name, actors.back().character, placement);
    return actors.back().character;
  }

  static const Rig& mannequin() {
    static const Rig kRig = Rig::mannequin();
    return kRig;
  }

  Actor& operator[](const std::string& name) { return *std::ranges::find(actors, name, &Actor::name); }

  void runTo(double time) { scene.advance(time - scene.time()); }

  impl::Mat4 boneOf(const std::string& name, const std::string& bone) {
    const Actor& actor = (*this)[name];
    std::vector<JointPose> local(actor.rig.jointCount());
    std::vector<WorldMatrix> world(local.size());
    actor.character.pose(local, world);
    const auto [position, heading] = scene.placement(name);
    return impl::toMatrix({{position[0], position[1], position[2]}, glm::angleAxis(heading, impl::kY)}) *
           std::bit_cast<impl::Mat4>(world.at(actor.rig.findBone(bone)));
  }

  Vec3 at(const std::string& name, const std::string& bone = "head") { return boneOf(name, bone)[3]; }

  /// For the mannequin, whose bones face +Z.
  Vec3 facing(const std::string& name, const std::string& bone = "head") { return boneOf(name, bone)[2]; }

  /// Degrees about the vertical, from where its head faces to the other's head.
  float missOf(const std::string& name, const std::string& other) {
    return degreesBetween(impl::across(facing(name), impl::kY), impl::across(at(other) - at(name), impl::kY));
  }

  /// The entry of its plan with that value for that key.
  nlohmann::json gestureOf(const std::string& name, const std::string& key, const std::string& value) {
    const nlohmann::json plan = nlohmann::json::parse((*this)[name].character.plan());
    for (const auto& entry : plan.at("gestures")) {
      if (entry.value(key, "") == value) return entry;
    }
    throw std::runtime_error(name + " has no gesture with " + key + " " + value);
  }
};

}  // namespace gestura::test
