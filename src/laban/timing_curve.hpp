#pragma once

#include "laban/effort.hpp"

namespace gestura::impl::inline laban {

/// EMOTE's Q: how far along a move from one goal to the next the hand is, at the share `t` of its time.
/// It dips below 0 in anticipation and rises above 1 in overshoot.
double progressAt(const EffortParameters& parameters, double t);

/// How far it dips below 0, and rises above 1.
double anticipationOf(const EffortParameters& parameters);
double overshootOf(const EffortParameters& parameters);

/// The share of its time at which a neutral move has made `progress`, which is clamped to [0, 1].
double neutralTimeOf(double progress);

}  // namespace gestura::impl::inline laban
