#pragma once

#include <optional>
#include <vector>

#include "laban/style.hpp"

namespace gestura::impl {

/// New values for some parts of the body. What it leaves unset stays as it is.
struct StyleChange {
  std::array<std::optional<Effort>, kBodyParts.size()> effort;
  std::array<std::optional<Shape>, kBodyParts.size()> shape;
};

/// `base`, with what `change` sets.
Style applied(Style base, const StyleChange& change);

/// A character's Effort and Shape as a function of time.
class Phrasing {
 public:
  explicit Phrasing(const Style& initial) : initial_(initial) {}

  /// The values ease over from `start` to `end`, and stay. A change that starts later takes over smoothly.
  void add(const StyleChange& change, Seconds start, Seconds end, int id = -1);
  void withdraw(int id);

  Style at(Seconds time) const;
  Shape shapeAt(BodyPart part, Seconds time) const;

  /// Forgets how the values came about before `time`.
  void expire(Seconds time);

 private:
  struct Phrase {
    StyleChange change;
    Seconds start;
    Seconds end;
    int id;
  };

  Style initial_;
  std::vector<Phrase> phrases_;  ///< In order of their starts.
};

}  // namespace gestura::impl
