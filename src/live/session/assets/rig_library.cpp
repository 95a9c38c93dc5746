#include "live/session/assets/rig_library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "live/session/limits.hpp"
#include "live/session/protocol/refusal.hpp"

namespace gestura::live {
namespace {

void protectDefault(const std::string& name) {
  if (name == kDefaultName)
    throw Refusal(HttpStatus::Conflict,
                  "the rig \"default\" is the command line's, and stays; use another name");
}

Json descriptionOf(const Rig& rig, const std::string& name, int revision) {
  const Json report = parseJson(rig.describe(ReportFormat::Json), "");
  Json description{{"name", name},
                   {"revision", revision},
                   {"format", report["format"]},
                   {"doubts", report["doubts"]},
                   {"placement", report["placement"]},
                   {"face", Json::array()}};
  for (int joint = 0; joint < rig.jointCount(); ++joint) {
    description["joints"].push_back(
        {{"name", rig.jointName(joint)}, {"parent", rig.jointParent(joint)}, {"node", rig.jointNode(joint)}});
  }
  for (const auto& bone : report["humanoid"].items())
    description["humanoid"][bone.key()] = rig.findBone(bone.key());
  for (const FaceChannel& channel : rig.faceChannels())
    description["face"].push_back(
        {{"name", channel.name}, {"joint", channel.joint}, {"target", channel.target}});
  return description;
}

bool isTooMuch(const std::vector<LoadedRigPtr>& rigs, const Capacity& capacity) {
  std::size_t bytes = 0;
  for (const LoadedRigPtr& loaded : rigs) bytes += loaded->bytes;
  return rigs.size() > capacity.rigs || bytes > capacity.rigMegabytes * limits::kMegabyte;
}

}  // namespace

RigLibrary::RigLibrary(const SessionOptions& options) : options_(options) {
  reloadOwnPack(options.onWarning);
  const Rig& rig = options.rig;
  rigs_.push_back(std::make_shared<const LoadedRig>(LoadedRig{
      kDefaultName, descriptionOf(rig, kDefaultName, lastRevision_), 0, rig, Repertoire(rig, packs_)}));
}

std::vector<LoadedRigPtr> RigLibrary::rigs() const {
  const std::lock_guard lock(mutex_);
  return rigs_;
}

void RigLibrary::replaceRigs(std::vector<LoadedRigPtr> rigs) {
  const std::lock_guard lock(mutex_);
  rigs_.swap(rigs);
}

LoadedRigPtr RigLibrary::find(const std::string& name) const {
  for (const LoadedRigPtr& loaded : rigs()) {
    if (loaded->name == name) return loaded;
  }
  throw Refusal(HttpStatus::NotFound,
                fmt::format("there is no rig \"{}\"; upload it with PUT /rigs/NAME", name));
}

std::vector<std::string> RigLibrary::names() const {
  const std::vector<LoadedRigPtr> all = rigs();
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &LoadedRig::name);
  return names;
}

std::vector<Pack> RigLibrary::packs() const {
  const std::lock_guard lock(mutex_);
  return packs_;
}

LoadedRigPtr RigLibrary::add(const std::string& name, const Rig& rig, std::size_t bytes, const InUse& inUse) {
  protectDefault(name);
  auto added = std::make_shared<const LoadedRig>(
      LoadedRig{name, descriptionOf(rig, name, ++lastRevision_), bytes, rig, Repertoire(rig, packs_)});
  std::vector<LoadedRigPtr> next = rigs();
  std::erase_if(next, [&](const LoadedRigPtr& loaded) { return loaded->name == name; });
  next.push_back(added);
  while (isTooMuch(next, options_.capacity)) {
    const auto idle = std::find_if(next.begin() + 1, next.end() - 1,
                                   [&](const LoadedRigPtr& old) { return !inUse(old->name); });
    if (idle == next.end() - 1) {
      throw Refusal(
          HttpStatus::TooMany,
          fmt::format(
              "there is room for {} rigs or {} MB of them, and all are in use; remove some characters",
              options_.capacity.rigs, options_.capacity.rigMegabytes));
    }
    next.erase(idle);
  }
  replaceRigs(std::move(next));
  retired_.erase(name);
  return added;
}

void RigLibrary::retire(const std::string& name) {
  protectDefault(name);
  retired_.insert(find(name)->name);
}

void RigLibrary::sweep(const InUse& inUse) {
  std::vector<LoadedRigPtr> next = rigs();
  std::erase_if(next, [&](const LoadedRigPtr& loaded) {
    return retired_.contains(loaded->name) && !inUse(loaded->name) && retired_.erase(loaded->name) > 0;
  });
  replaceRigs(std::move(next));
}

void RigLibrary::reloadOwnPack(const WarningHandler& onWarning) {
  std::vector<Pack> packs = options_.packs;
  if (std::filesystem::exists(options_.ownPack))
    packs.insert(packs.begin(), Pack::load(options_.ownPack, onWarning));
  {
    const std::lock_guard lock(mutex_);
    packs_ = std::move(packs);
  }
  std::vector<LoadedRigPtr> next = rigs();
  for (LoadedRigPtr& loaded : next) {
    loaded = std::make_shared<const LoadedRig>(LoadedRig{loaded->name, loaded->description, loaded->bytes,
                                                         loaded->rig, Repertoire(loaded->rig, packs_)});
  }
  replaceRigs(std::move(next));
}

}  // namespace gestura::live
