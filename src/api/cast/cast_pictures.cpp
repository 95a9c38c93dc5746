#include "api/cast/cast_pictures.hpp"

#include "api/cast/cast_files.hpp"
#include "api/cast/cast_reports.hpp"
#include "api/cast/spoken_lines.hpp"
#include "api/soundtrack.hpp"
#include "api/staging.hpp"
#include "core/text.hpp"
#include "formats/user_text.hpp"
#include "preview/film/storyboard.hpp"
#include "preview/player.hpp"

namespace gestura::impl {
namespace {

/// The size of the cast for any other name.
std::size_t memberNamed(const CastFootage& cast, const std::string& name) {
  return std::ranges::find(cast.members, name, &CastFootage::Member::name) - cast.members.begin();
}

/// The stroke of a gesture that is nearest to the middle, or else the middle.
Seconds tellingMoment(const Plan& plan, Seconds start, Seconds end) {
  const Seconds middle = (start + end) / 2;
  std::optional<Seconds> best;
  for (const auto& [cue, outcome] : plan.outcomes) {
    const Seconds stroke = outcome.sync[kStroke];
    if (outcome.status != Status::Played || outcome.kind == Outcome::Kind::Posture || stroke < start ||
        stroke > end)
      continue;
    if (!best || std::abs(stroke - middle) < std::abs(*best - middle)) best = stroke;
  }
  return best.value_or(middle);
}

/// One for each subtitle, and for each line without any; or if nobody speaks, a few at even times.
std::vector<StoryPanel> panelsOf(const CastFootage& cast) {
  std::vector<StoryPanel> panels;
  for (const CastFootage::Member& member : cast.members) {
    const std::vector<Word> words = wordsSaid(member.footage->plan);
    for (const SpokenLine& line : cast.lines) {
      if (line.speaker != member.name) continue;
      std::vector<Subtitle> parts = subtitlesOf(line, words);
      if (parts.empty()) parts.push_back({line.start, line.end});
      const std::string heading = line.speaker + (line.to.empty() ? "" : " to " + joined(line.to));
      for (const Subtitle& part : parts)
        panels.push_back({tellingMoment(member.footage->plan, part.start, part.end), heading, part.text});
    }
  }
  std::ranges::stable_sort(panels, {}, &StoryPanel::time);
  constexpr int kSteps = 5;
  for (int step = 0; cast.lines.empty() && step <= kSteps; ++step)
    panels.push_back({cast.duration() * step / kSteps});
  return panels;
}

}  // namespace

std::vector<Actor> actorsOf(const CastFootage& cast, std::string_view output) {
  std::vector<Actor> actors;
  actors.reserve(cast.members.size());
  for (const CastFootage::Member& member : cast.members) {
    const Footage& footage = *member.footage;
    actors.push_back({member.name, &humanoidOf(footage, output), maskedMotion(footage), faceMotionOf(footage),
                      member.place, member.colors});
  }
  return actors;
}

std::vector<ActorLine> actorLinesOf(const CastFootage& cast) {
  std::vector<ActorLine> lines;
  for (const SpokenLine& line : cast.lines) {
    ActorLine& indexed =
        lines.emplace_back(ActorLine{memberNamed(cast, line.speaker), {}, line.start, line.end});
    for (std::size_t other = 0; other < cast.members.size(); ++other) {
      if (other != indexed.speaker &&
          (line.to.empty() || std::ranges::count(line.to, cast.members[other].name) > 0))
        indexed.addressed.push_back(other);
    }
  }
  return lines;
}

std::string castStoryboardPng(const CastFootage& cast, const SaveOptions& options) {
  const FilmSet set(actorsOf(cast, ".png"), std::nullopt, options.onWarning);
  return storyboardPng(set, cast.name, panelsOf(cast), options.onProgress);
}

void writeCastPlayer(const Sink& sink, const CastFootage& cast, const SaveOptions& options) {
  const Blocking blocking(actorsOf(cast, ".html"));
  const std::vector<CameraCut> cuts = planCuts(blocking, actorLinesOf(cast));
  // The floor and the lights are those of one character, as large as the group, that faces the wide shot.
  Bounds group;
  for (const Whereabouts& actor : blocking.during(0, blocking.duration())) group.include(actor.whole());
  const float size = std::max(group.size().y, 0.7F * glm::length(across(group.size(), kY)));
  const CameraAngle& wide = cuts.front().angle;
  const BoneFrame middle{across(group.centre(), kY) + blocking.floor() * kY,
                         glm::angleAxis(signedAngle(kZ, wide.eye - wide.target, kY), kY)};
  const std::vector<Sound> sounds = castSoundtrack(cast);
  writePlayer(sink, {.title = legible(cast.name),
                     .glb =
                         [&](const Sink& glb) {
                           glb(castGlbBytes(cast, {.onProgress = options.onProgress, .compact = true}));
                         },
                     .timelineJson = castPlanJson(cast),
                     .placement = middle,
                     .height = size,
                     .sound = playerSound(sounds, cast.duration()),
                     .stagingJson = stagingJson(stagingOf(options), subtitlesOf(cast), cuts)});
}

}  // namespace gestura::impl
