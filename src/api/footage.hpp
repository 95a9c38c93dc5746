#pragma once

#include <filesystem>
#include <memory>

#include "body/avatar.hpp"
#include "stage/plan.hpp"

namespace gestura::impl {

/// What an Animation holds.
struct Footage {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Avatar> avatar;  ///< Null for a skeleton that is no humanoid.
  std::string whyNoAvatar;
  BakedMotion motion;
  Plan plan;
};

/// Throws Error unless encodeFootage knows the extension.
void checkOutputFormat(const std::filesystem::path& file);

/// The bytes of `file`, by its extension.
std::string encodeFootage(const Footage& footage, const std::filesystem::path& file, bool animationOnly);

}  // namespace gestura::impl
