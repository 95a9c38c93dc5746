#include "schedule/tracks/head_movement.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline schedule {
namespace {

constexpr double kLeadIn = 1.3;  ///< Both in swings.
constexpr double kSettle = 1.6;

struct Form {
  std::string_view names;  ///< With SmartBody's and Greta's, and the axis.
  Vec3 degrees;            ///< At an amount of 1.
  bool bothWays;
  Seconds swing;
};
constexpr std::array kForms{Form{"nod wiggle x", {22, 0, 0}, false, 0.24},
                            Form{"shake waggle y", {0, 26, -2}, true, 0.27},
                            Form{"tilt toss aside z", {2, 3, 22}, false, 0.42}};

}  // namespace

std::optional<HeadMovement> HeadMovement::named(const HeadBehavior& head) {
  // Greta qualifies its lexemes, as in Nod_Middle.
  const std::string name = nameKey(head.lexeme.substr(0, head.lexeme.find('_')));
  for (const Form& form : kForms) {
    if (std::ranges::count(split(form.names), name) == 0) continue;
    const int times = std::max(1, static_cast<int>(std::lround(head.repetition)));
    HeadMovement movement;
    movement.peak_ = form.degrees * (kDegree * head.amount);
    movement.middle_ = form.bothWays ? 0 : 0.42F;
    movement.swings_ = 2 * times - (form.bothWays ? 1 : 2);
    movement.swing_ = form.swing;
    return movement;
  }
  return std::nullopt;
}

SyncTimes HeadMovement::natural() const {
  const Seconds stroke = kLeadIn * swing_;
  const Seconds last = stroke + swings_ * swing_;
  return {0,
          0.3 * stroke,
          0.3 * stroke,
          stroke,
          last + 0.5 * swing_,
          last + 0.7 * swing_,
          last + kSettle * swing_};
}

void HeadMovement::layOut(const SyncTimes& sync, float size) {
  start_ = sync[kStart];
  stroke_ = sync[kStroke];
  swing_ = (sync[kEnd] - stroke_) / (swings_ + kSettle);
  // A hurried movement is a smaller one, so the head's acceleration has a bound.
  constexpr Seconds kBriskest = 0.18;
  const auto haste = static_cast<float>(std::min({swing_, stroke_ - start_, kBriskest}) / kBriskest);
  peak_ *= size * haste * haste;
}

Vec3 HeadMovement::at(Seconds time) const {
  if (stroke_ <= start_ || swing_ <= 0) return Vec3(0);
  const auto swings =
      static_cast<float>(time < stroke_ ? (stroke_ - time) / (stroke_ - start_) : (time - stroke_) / swing_);
  // Each repeat is a little smaller than the one before.
  const float fade = time < stroke_ ? 1 : 0.7F + 0.3F / (1 + 0.2F * swings * swings);
  return peak_ * (fade * (middle_ + (1 - middle_) * std::cos(kPi * swings)));
}

}  // namespace gestura::impl::inline schedule
