#pragma once

#include "gestura/pack.hpp"
#include "speaker/learn/observation.hpp"

namespace gestura::impl {

/// The built-in postures that hands may rest in while a person stands, with the usual one first.
std::vector<Rest> builtinRests();

/// The mannequin, resting its hands as somebody does, and ready to talk as any speaker.
class Understudy {
 public:
  /// `phrases` are the bytes of such a file, if it is to use one.
  explicit Understudy(Rest rest, const std::string& phrases = "");

  /// Half a minute of talk, with its `raised` marked.
  Observation rehearse(const Speaker& speaker, std::uint64_t round) const;

 private:
  Rest rest_;
  gestura::Repertoire repertoire_;
};

}  // namespace gestura::impl
