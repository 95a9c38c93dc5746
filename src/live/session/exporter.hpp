#pragma once

#include "live/session/session.hpp"

namespace gestura::live {

struct ExportedFile {
  std::string type;  ///< For Content-Type.
  std::string bytes;
  Json warnings;
};

/// The work that is not live, and may take seconds: baking, rigs, and the user's pack. Any thread may use it.
class Exporter {
 public:
  explicit Exporter(Session& session) : session_(session) {}

  Json render(const std::string& character, const Value& request) const;

  /// `onProgress` stops it by throwing.
  ExportedFile exportFile(const std::string& character, const std::string& format, const Value& request,
                          const ProgressHandler& onProgress = {}) const;

  Json uploadRig(const std::string& name, std::string_view bytes) const;

  Json describePack() const;
  Json saveSync(const Value& request) const;
  Json restoreSync(const Value& request) const;
  Json learn(const Value& request) const;
  Json deleteGesture(const Value& request) const;

  /// Makes any bake that is under way give up.
  void close() { closing_ = true; }

 private:
  Animation bake(const CharacterSetup& setup, const Value& request, Json& warnings,
                 const ProgressHandler& onProgress) const;
  Json changePack(const std::function<void(const std::filesystem::path& pack)>& change) const;

  /// For the part of a job that lies between `from` and `to` of it. It throws once the exporter is closed.
  ProgressHandler progressOfPart(const ProgressHandler& whole = {}, double from = 0, double to = 1) const;

  Session& session_;

  std::atomic<bool> closing_ = false;
};

}  // namespace gestura::live
