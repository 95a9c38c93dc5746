#pragma once

#include "live/session/scene/screenplay_bake.hpp"

namespace gestura::live {

struct ExportedFile {
  std::string type;  ///< For Content-Type.
  std::string bytes;
  Json warnings;
};

/// Bakes a script, a take or a screenplay on a character, which may take seconds. Any thread may use it.
class Exporter {
 public:
  explicit Exporter(Session& session) : session_(session) {}

  Json render(const std::string& character, const JsonField& request) const;

  /// `onProgress` stops it by throwing.
  ExportedFile exportFile(const std::string& character, const std::string& format, const JsonField& request,
                          const ProgressHandler& onProgress = {}) const;

  /// Makes any bake that is under way give up.
  void close() { closing_ = true; }

 private:
  Animation bake(const CharacterSetup& setup, const JsonField& request, Json& warnings,
                 const ProgressHandler& onProgress, CastRigs& cast) const;

  /// For the part of a job that lies between `from` and `to` of it. It throws once the exporter is closed.
  ProgressHandler progressOfPart(const ProgressHandler& whole = {}, double from = 0, double to = 1) const;

  Session& session_;

  std::atomic<bool> closing_ = false;
};

}  // namespace gestura::live
