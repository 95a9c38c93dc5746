#include "gestura/learn_speaker.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/rehearsal.hpp"
#include "api/speaker_takes.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/pack/learned_pack.hpp"
#include "formats/pack/phrasebook_file.hpp"
#include "schedule/settings.hpp"
#include "speaker/learn/cutting.hpp"
#include "speaker/learn/portrait.hpp"

namespace gestura {
namespace {

double hundredths(float value) { return std::round(100.0 * value) / 100 + 0.0; }

std::string sourceOf(const std::vector<SpeakerTake>& takes) {
  const std::string first = takes[0].file.empty() ? "a recording" : impl::toUtf8(takes[0].file.filename());
  return takes.size() == 1 ? first : fmt::format("{} and {} more", first, takes.size() - 1);
}

void checkEnough(float seconds, const impl::Location& where, const WarningHandler& warnings) {
  constexpr float kLeast = 3;
  constexpr float kEnough = 30;
  if (seconds < kLeast)
    impl::fail(where, fmt::format("{:.1f} s of unbroken talking is too short to learn a speaker from; give "
                                  "at least {} s, and a minute if you can",
                                  seconds, kLeast));
  if (seconds < kEnough)
    impl::warn(warnings, where,
               fmt::format("{:.0f} s of talking is too short to tell rate, handedness and gaze for sure, and "
                           "its motion will recur; a minute is enough",
                           seconds));
}

/// Joins, and the gestures that words call for, add movement. So the motion lingers in its lulls, by as much
/// as gives rehearsals the person's own pace.
impl::Phrasebook pacedPhrasebook(const std::vector<impl::Observation>& all, const impl::FittedDials& fit,
                                 const impl::Rest& rest) {
  constexpr float kLongest = impl::Phrasebook::kLongest;
  const std::vector<impl::Observation> parts = thinned(withoutOddities(all), kLongest);
  const auto bookWith = [&](float linger) {
    std::vector<impl::Observation> slowed(parts.size());
    std::ranges::transform(parts, slowed.begin(),
                           [&](const impl::Observation& part) { return lingering(part, linger); });
    return phrasebookOf(thinned(std::move(slowed), kLongest), fit.speaker, fit.chestPitch);
  };
  const bool showsArms = std::ranges::all_of(all, &impl::Visible::arms, &impl::Observation::visible);
  const float wanted = paceOf(all);
  float linger = 0.3F;
  for (std::uint64_t round = 0; round < 3; ++round) {
    const impl::Understudy understudy(rest, impl::phrasebookBytes(bookWith(linger)));
    std::vector<impl::Observation> rehearsed;
    for (std::uint64_t text = 0; text < 4; ++text)
      rehearsed.emplace_back(understudy.rehearse(fit.speaker, 4 * round + text)).visible.arms = showsArms;
    linger = std::clamp(linger + (round < 2 ? 2.0F : 1.0F) * (paceOf(rehearsed) - wanted), 0.0F, 1.0F);
  }
  return bookWith(linger);
}

/// Why dials were left alone.
std::string unseenSentence(std::span<const impl::Observation> parts, const std::vector<std::string>& dials) {
  const auto lacks = [&](bool impl::Visible::* part) {
    return std::ranges::none_of(parts, [&](const impl::Observation& own) { return own.visible.*part; });
  };
  std::vector<std::string> missing;
  if (lacks(&impl::Visible::legs)) missing.emplace_back("standing legs");
  if (lacks(&impl::Visible::fingers)) missing.emplace_back(lacks(&impl::Visible::arms) ? "hands" : "fingers");
  if (lacks(&impl::Visible::face)) missing.emplace_back("face");
  missing.emplace_back("silences");
  return fmt::format("Not seen: {}. These dials keep their defaults: {}.", impl::joined(missing),
                     impl::joined(dials));
}

LearnedSpeaker resultOf(const impl::FittedDials& fit, const impl::Phrasebook& book,
                        std::span<const impl::Observation> parts) {
  const impl::Manner manner = mannerOf(fit.speaker);
  const auto& [effort, shape] = manner;
  LearnedSpeaker learned{.name = fit.speaker.name,
                         .phrases = static_cast<int>(book.phrases.size()),
                         .strokes = static_cast<int>(book.strokes.size()),
                         .posture = fit.speaker.posture,
                         .effort = {{"space", hundredths(effort.space)},
                                    {"weight", hundredths(effort.weight)},
                                    {"time", hundredths(effort.time)},
                                    {"flow", hundredths(effort.flow)}},
                         .shape = {{"horizontal", hundredths(shape.horizontal)},
                                   {"vertical", hundredths(shape.vertical)},
                                   {"sagittal", hundredths(shape.sagittal)},
                                   {"reach", hundredths(shape.reach)}},
                         .nearest = nearestSpeaker(fit, impl::Access::pack(Pack::builtin())->speakers).name,
                         .report = portraitOf(fit, manner)};
  for (const impl::SpeakerDial& dial : impl::kSpeakerDials) {
    if (std::ranges::count(fit.fitted, dial.name) > 0) {
      learned.dials[std::string(dial.name)] = hundredths(fit.speaker.*dial.value);
    } else if (dial.value != &impl::Speaker::quirks && dial.value != &impl::Speaker::meanings) {
      learned.unseen.emplace_back(dial.name);
    }
  }
  learned.report.push_back(fmt::format("Most like the built-in speaker {}.", learned.nearest));
  learned.report.push_back(unseenSentence(parts, learned.unseen));
  return learned;
}

}  // namespace

std::string LearnedSpeaker::json() const {
  return impl::jsonText({{"speaker", name},
                         {"seconds", seconds},
                         {"phrases", phrases},
                         {"strokes", strokes},
                         {"posture", posture},
                         {"dials", dials},
                         {"unseen", unseen},
                         {"effort", effort},
                         {"shape", shape},
                         {"nearest", nearest},
                         {"report", report},
                         {"replaced", replaced}});
}

LearnedSpeaker learnSpeaker(const std::vector<SpeakerTake>& takes, const std::filesystem::path& pack,
                            const SpeakerOptions& options) {
  const std::string name(impl::trimmed(options.name));
  impl::checkLexeme(name, "speaker's name");
  if (impl::sameIgnoringCase(name, impl::kNoSpeaker))
    impl::fail({}, "\"none\" means no speaker; choose another name");
  if (takes.empty()) impl::fail({}, "a speaker is learned from at least one take");
  impl::kListLimit.check(takes.size(), {}, "the number of takes");
  const std::filesystem::path packFile = impl::packFileToEdit(pack);
  impl::checkSpeakerName(packFile, name);

  std::vector<impl::Observation> parts;
  for (const SpeakerTake& take : takes)
    std::ranges::move(impl::readSpeakerTake(take, options), std::back_inserter(parts));
  const float seconds = durationOf(parts);
  checkEnough(seconds, {sourceOf(takes)}, options.source.onWarning);
  const std::vector<impl::Rest> rests = impl::builtinRests();
  const impl::Rest& rest = likeliestRest(parts, rests);
  for (impl::Observation& part : parts) markRaised(rest, part);

  const impl::Understudy understudy(rest);
  const impl::FittedDials fit = fitDials(parts, {.name = name, .posture = rest.posture, .quirks = 0},
                                         std::bind_front(&impl::Understudy::rehearse, &understudy));
  const impl::Phrasebook book = pacedPhrasebook(parts, fit, rest);
  LearnedSpeaker learned = resultOf(fit, book, parts);
  learned.seconds = hundredths(seconds);
  learned.replaced = impl::storeSpeaker(
      packFile, {fit.speaker, options.description, sourceOf(takes), impl::phrasebookBytes(book), fit.fitted});
  return learned;
}

std::vector<std::string> learnedSpeakers(const std::filesystem::path& pack) {
  return impl::learnedSpeakerNames(impl::packFileToEdit(pack));
}

bool isLearnedSpeaker(const std::string& name, const std::filesystem::path& pack) {
  return std::ranges::any_of(learnedSpeakers(pack), [&](const std::string& own) {
    return impl::sameIgnoringCase(own, impl::trimmed(name));
  });
}

void deleteSpeaker(const std::string& name, const std::filesystem::path& pack) {
  impl::removeLearnedSpeaker(impl::packFileToEdit(pack), std::string(impl::trimmed(name)));
}

}  // namespace gestura
