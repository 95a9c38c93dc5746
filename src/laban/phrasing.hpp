#pragma once

#include <optional>

#include "core/series.hpp"
#include "core/sparse.hpp"
#include "laban/style.hpp"

namespace gestura::impl::inline laban {

/// New values for some parts of the body. What it leaves unset stays as it is.
struct StyleChange {
  std::array<std::optional<Effort>, kBodyParts.size()> effort;
  std::array<std::optional<Shape>, kBodyParts.size()> shape;

  bool operator==(const StyleChange&) const = default;
};

/// `base`, with what `change` sets.
Style applied(Style base, const StyleChange& change);

/// A character's Effort and Shape as a function of time.
class Phrasing {
 public:
  explicit Phrasing(Sparse<Style> initial) : final_(std::move(initial)) {}

  /// The values ease over from `start` to `end`, and stay. A change that starts later takes over smoothly.
  void add(const StyleChange& change, Seconds start, Seconds end, int id = -1);
  void withdraw(int id);

  Style at(Seconds time) const;
  Shape shapeAt(BodyPart part, Seconds time) const;

  /// Null while it is changing.
  const Sparse<Style>* steadyAt(Seconds time) const {
    if (isOver(time)) return &final_;
    const Phrase& next = phrases_[firstUnfinished(time)];
    return next.start >= time && next.end > time ? &next.before : nullptr;
  }

  /// Shares the steady value, where there is one.
  Sparse<Style> sharedAt(Seconds time) const {
    return steadyAt(time) != nullptr ? *steadyAt(time) : Sparse(at(time));
  }

  bool isOver(Seconds time) const { return phrases_.empty() || phrases_.back().lastEnd <= time; }

  /// Forgets how the values came about before `time`.
  void expire(Seconds time);

 private:
  struct Phrase {
    Sparse<StyleChange> change;
    Seconds start;
    Seconds end;
    int id;
    Sparse<Style> before;  ///< Once all earlier ones are over.
    Seconds lastEnd = 0;   ///< Of this one or any before it.
  };

  void push(Phrase phrase);

  /// The first that has an effect at `time` other than that of its end.
  std::size_t firstUnfinished(Seconds time) const;
  const Sparse<Style>& before(std::size_t phrase) const {
    return phrase < phrases_.size() ? phrases_[phrase].before : final_;
  }
  std::vector<Phrase> takeFrom(std::size_t phrase);

  Series<Phrase> phrases_;  ///< In order of their starts.
  Sparse<Style> final_;
};

}  // namespace gestura::impl::inline laban
