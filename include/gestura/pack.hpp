#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/rig.hpp"

namespace gestura {

/// Gestures and postures that fit any rig. It is constant, and copies share it.
class Pack {
 public:
  static Pack builtin();

  /// A pack.json, a folder with one, or a folder with a .sk, .skm clips and a gestures.csv. Throws Error.
  static Pack load(const std::filesystem::path& path, const WarningHandler& onWarning = {});

  /// From memory: the bytes of "pack.json" and of each file that it names, by those names. Throws Error.
  static Pack parse(const std::map<std::string, std::string>& files, const WarningHandler& onWarning = {});

 private:
  friend struct impl::Access;
  explicit Pack(std::shared_ptr<const impl::Pack> pack) : pack_(std::move(pack)) {}

  std::shared_ptr<const impl::Pack> pack_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

/// Packs fitted to one rig, shared by all the characters made from it, on any thread.
class Repertoire {
 public:
  /// The packs are searched in order.
  explicit Repertoire(const Rig& rig, const std::vector<Pack>& packs = {Pack::builtin()});

  /// The gestures and postures on offer.
  std::string describe(ReportFormat format) const;

  /// Instructions for a language model: how to place these gestures in its text with tags.
  /// The `brief` one has about 300 words.
  std::string tagPrompt(bool brief = false) const;

 private:
  friend struct impl::Access;

  std::shared_ptr<const impl::Repertoire> repertoire_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

}  // namespace gestura
