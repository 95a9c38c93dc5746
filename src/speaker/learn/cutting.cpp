#include "speaker/learn/cutting.hpp"

#include "body/ik/arm.hpp"
#include "body/rig/avatar.hpp"

namespace gestura::impl::inline speaker {
namespace {

using Stroke = Phrasebook::Stroke;

float timeOfFrame(std::size_t frame) { return static_cast<float>(frame) / Phrasebook::kFps; }

/// In arm lengths a second, into each frame. Going down or forwards counts for more, and going to rest or
/// drawing back for less. A nod counts a little.
std::vector<float> emphasisOf(const Observation& part) {
  std::vector<float> emphasis(part.frames.size());
  for (std::size_t i = 1; i < emphasis.size(); ++i) {
    const auto& [before, now] = std::tie(part.frames[i - 1], part.frames[i]);
    PerSide<float> hands{};
    for (const Side side : kSides) {
      const RecordedArm step = weightedSum(Term{1.0F, now.arms[side]}, Term{-1.0F, before.arms[side]});
      const float way = glm::length(step.wrist) + 0.35F * glm::dot(step.wrist, Vec3(0.4F, -0.8F, 0.5F));
      const float later = part.frames[std::min(i + 8, emphasis.size() - 1)].arms[side].raised;
      hands[side] = (way + 0.12F * glm::length(Vec3(0.6F * step.twist, step.deviation, step.extension))) *
                    (0.25F + 0.75F * later) * now.trunk.hasArms;
    }
    const Vec3 head = now.trunk.head - before.trunk.head;
    emphasis[i] = Phrasebook::kFps *
                  (std::max(hands[kLeft], hands[kRight]) + 0.3F * std::min(hands[kLeft], hands[kRight]) +
                   0.35F * std::max(head.x, 0.0F) + 0.05F * glm::length(head));
  }
  return smoothed(emphasis, 1.5F);
}

/// With sound, a stroke keeps its own distance from the accent that it went with, within what looks in time.
void takeAccents(const Prosody& prosody, std::vector<Stroke>& strokes) {
  for (Stroke& stroke : strokes) {
    std::optional<Accent> nearest;
    for (const Phrase& phrase : prosody) {
      for (const Accent& accent : phrase.accents) {
        if (std::abs(accent.time - stroke.time) < (nearest ? std::abs(nearest->time - stroke.time) : 0.25F))
          nearest = accent;
      }
    }
    if (nearest) stroke.time += std::clamp(nearest->time - stroke.time, -0.05F, 0.12F);
    stroke.strength = 0.7F * stroke.strength + (nearest ? 0.3F * nearest->strength : 0);
  }
}

/// With the voice's phrases, or without sound, where a stroke follows a lull.
std::vector<float> phraseStartsOf(const Observation& part, std::span<const Stroke> strokes) {
  std::vector<float> starts;
  for (const Phrase& phrase : part.prosody) starts.push_back(phrase.start - 0.35F);
  for (std::size_t i = 0; i < strokes.size() && part.prosody.empty(); ++i) {
    if (i == 0 || strokes[i].time > strokes[i - 1].time + 1.1F) starts.push_back(strokes[i].time - 0.8F);
  }
  for (float& start : starts) start = std::max(start, 0.25F);
  return starts;
}

/// Keeps its direction in the world while the chest pitches forwards.
void keepDirection(float pitch, RecordedArm& arm) {
  const ArmLengths lengths(standardPhysique()->body, kLeft);
  ArmPose pose{.wrist = arm.wrist * lengths.reach(),
               .swivel = arm.swivel,
               .twist = arm.twist,
               .deviation = arm.deviation,
               .extension = arm.extension};
  const Quat turn = aboutX(-pitch);
  const SolvedArm solved = solveArm(lengths, pose);
  pose.wrist = turn * pose.wrist;
  pose.swivel = nearestTurn(swivelTowards(pose.wrist, turn * (solved.upper * -kZ)), pose.swivel);
  orientHand(lengths, turn * solved.hand, pose);
  std::tie(arm.wrist, arm.swivel, arm.twist, arm.deviation, arm.extension) =
      std::tuple(pose.wrist / lengths.reach(), pose.swivel, pose.twist, pose.deviation, pose.extension);
}

float higherWristOf(const Observation::Frame& frame) {
  return std::max(frame.arms[kLeft].wrist.y, frame.arms[kRight].wrist.y);
}

/// Of the head, the chest and the busier wrist, from each frame to the next.
std::vector<Vec3> stepsOf(const Observation& part) {
  const auto pathOf = [&](auto place) { return smoothed(part.series(place), 1); };
  const std::array paths{pathOf([](const auto& frame) { return frame.trunk.head; }),
                         pathOf([](const auto& frame) { return frame.trunk.chest; }),
                         pathOf([](const auto& frame) { return frame.arms[kLeft].wrist; }),
                         pathOf([](const auto& frame) { return frame.arms[kRight].wrist; })};
  std::vector<Vec3> steps;
  for (std::size_t i = 1; i < part.frames.size(); ++i) {
    const auto step = [&](std::size_t path) {
      return glm::distance(paths[path][i], paths[path][i - 1]) + 1e-6F;
    };
    steps.emplace_back(step(0), step(1), std::max(step(2), step(3)));
  }
  return steps;
}

Vec3 mediansOf(std::vector<Vec3> steps) {
  Vec3 medians(0);
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  for (int k = 0; k < 3; ++k) {
    std::ranges::nth_element(steps, middle, {}, [k](Vec3 step) { return step[k]; });
    medians[k] = (*middle)[k];
  }
  return medians;
}

}  // namespace

std::vector<Observation> withoutOddities(std::vector<Observation> parts) {
  const auto isOdd = [](const Observation::Frame& frame) { return higherWristOf(frame) > 0.02F; };
  float odd = 0;
  for (const Observation& part : parts)
    odd += static_cast<float>(std::ranges::count_if(part.frames, isOdd)) / Phrasebook::kFps;
  const float whole = durationOf(parts);
  if (odd > 0.08F * whole) return parts;
  std::vector<Observation> kept;
  for (const Observation& part : parts) {
    std::vector<bool> isKept(part.frames.size(), true);
    for (std::size_t i = 0; i < part.frames.size(); ++i) {
      if (isOdd(part.frames[i])) setAround(timeOfFrame(i) - 0.4F, timeOfFrame(i) + 0.4F, false, isKept);
    }
    std::ranges::move(part.keeping(isKept), std::back_inserter(kept));
  }
  return durationOf(kept) > 0.7F * whole ? kept : parts;
}

Observation lingering(const Observation& part, float linger) {
  const std::vector<Vec3> steps = stepsOf(part);
  const Vec3 shares = part.visible.arms ? Vec3(0.25F, 0.15F, 0.6F) : Vec3(0.6F, 0.4F, 0);
  const Vec3 perUsual = shares / mediansOf(steps);
  std::vector<float> lulls(steps.size());
  std::ranges::transform(steps, lulls.begin(),
                         [&](Vec3 step) { return easeBetween(2.2F, 0.5F, glm::dot(step, perUsual)); });
  std::vector<float> places{0};  // Of each frame, among the new ones.
  for (const float lull : smoothed(lulls, 3)) places.push_back(places.back() + 1 + linger * lull);

  Observation slowed{{}, part.visible, part.stance, part.prosody};
  for (std::size_t from = 0; static_cast<float>(slowed.frames.size()) < places.back();) {
    const auto place = static_cast<float>(slowed.frames.size());
    while (places[from + 1] <= place) ++from;
    slowed.frames.push_back(blend(part.frames[from], part.frames[from + 1],
                                  (place - places[from]) / (places[from + 1] - places[from])));
  }
  retime(slowed.prosody, [&](float time) {
    const long frame =
        std::clamp<long>(std::lround(time * Phrasebook::kFps), 0, static_cast<long>(steps.size()));
    return time + (places[frame] - static_cast<float>(frame)) / Phrasebook::kFps;
  });
  return slowed;
}

float paceOf(std::span<const Observation> parts) {
  std::vector<Vec3> steps;
  for (const Observation& part : parts) std::ranges::copy(stepsOf(part), std::back_inserter(steps));
  const Vec3 logs = glm::log(mediansOf(std::move(steps)));
  return std::ranges::all_of(parts, &Visible::arms, &Observation::visible) ? (logs.x + logs.y + logs.z) / 3
                                                                           : (logs.x + logs.y) / 2;
}

std::vector<Stroke> strokesOf(const Observation& part) {
  constexpr float kSlowest = 0.1F;
  constexpr std::size_t kNear = 7;  // Frames within which there is one peak.
  const std::vector<float> speeds = emphasisOf(part);
  std::vector<Stroke> strokes;
  for (std::size_t i = kNear; i + kNear < speeds.size(); ++i) {
    const auto [least, most] = std::ranges::minmax(std::span(speeds).subspan(i - kNear, 2 * kNear + 1));
    if (speeds[i] < most || most < kSlowest || least > 0.7F * most) continue;
    // It arrives as its speed falls by half.
    std::size_t end = i + 1;
    while (end < i + 5 && speeds[end] > 0.55F * most && speeds[end + 1] < speeds[end]) ++end;
    strokes.push_back({timeOfFrame(end) - 0.5F / Phrasebook::kFps, most});
    i += kNear;
  }
  return strokes;
}

Phrasebook phrasebookOf(std::span<const Observation> parts, const Speaker& dials, float chestPitch) {
  std::vector<std::vector<Stroke>> strokes(parts.size());
  std::ranges::transform(parts, strokes.begin(), strokesOf);
  std::vector<float> speeds;
  for (const std::vector<Stroke>& own : strokes) {
    for (const Stroke& stroke : own) speeds.push_back(stroke.strength);
  }
  std::ranges::sort(speeds);

  Phrasebook book{dials};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Observation& part = parts[i];
    const float origin = book.duration();
    book.stretches.push_back(static_cast<int>(book.trunk.frames.size()));
    for (const float start : phraseStartsOf(part, strokes[i])) book.phrases.push_back(origin + start);
    for (Stroke& stroke : strokes[i]) {
      const auto rank = std::ranges::lower_bound(speeds, stroke.strength) - speeds.begin();
      stroke.strength = (static_cast<float>(rank) + 0.5F) / static_cast<float>(speeds.size());
    }
    if (!part.prosody.empty()) takeAccents(part.prosody, strokes[i]);
    for (const Stroke& stroke : strokes[i]) book.strokes.push_back({origin + stroke.time, stroke.strength});
    for (Observation::Frame frame : part.frames) {
      book.trunk.frames.push_back(frame.trunk);
      for (const Side side : kSides) {
        keepDirection(chestPitch - part.stance.chestPitch, frame.arms[side]);
        book.arms[side].frames.push_back(frame.arms[side]);
      }
    }
  }
  std::ranges::sort(book.strokes, {}, &Stroke::time);
  return book;
}

bool looksLikeTalk(const Observation& whole) {
  constexpr float kHanging = -0.85F;
  constexpr float kChest = -0.1F;
  const auto low = std::ranges::count_if(whole.frames, [&](const auto& frame) {
    return higherWristOf(frame) > kHanging && higherWristOf(frame) < kChest;
  });
  if (whole.duration() < 3 || 5 * low < 4 * std::ssize(whole.frames) ||
      std::min(higherWristOf(whole.frames.front()), higherWristOf(whole.frames.back())) < kHanging)
    return false;
  const std::vector<Stroke> strokes = strokesOf(whole);
  if (strokes.size() < 3) return false;
  // Clapping and rubbing repeat one stroke.
  const auto [weakest, strongest] = std::ranges::minmax(strokes, {}, &Stroke::strength);
  return strongest.strength > 1.6F * weakest.strength;
}

}  // namespace gestura::impl::inline speaker
