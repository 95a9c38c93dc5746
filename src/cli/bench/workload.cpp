#include "cli/bench/workload.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>

#include "gestura/character.hpp"
#include "gestura/speech.hpp"

namespace gestura::cli {
namespace {

constexpr int kGesturesPerBlock = 10;
constexpr std::array<std::pair<const char*, Position>, 3> kTargets{
    {{"listener", {0.2F, 1.6F, 1.5F}}, {"door", {2, 1.4F, 2}}, {"table", {-0.8F, 0.8F, 1.2F}}}};

std::string quoted(const std::string& text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '&' || c == '<' || c == '"' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return '"' + escaped + '"';
}

/// The attributes that ask for each form of each gesture of the first pack, and whether there are several
/// motions to draw it from.
std::vector<std::pair<std::string, bool>> requestsOnOffer(const Repertoire& repertoire) {
  const nlohmann::json offers = nlohmann::json::parse(repertoire.describe(ReportFormat::Json))["gestures"];
  std::vector<std::pair<std::string, bool>> requests;
  for (const nlohmann::json& offer : offers) {
    if (offer["pack"] != offers[0]["pack"]) break;
    for (const nlohmann::json& hand : offer["hands"]) {
      requests.emplace_back(fmt::format("lexeme={} type={} mode={}", quoted(offer["lexeme"]),
                                        quoted(offer["type"]), quoted(hand)),
                            offer["motions"].size() > 1);
    }
  }
  if (requests.empty()) throw Error("the packs offer no gestures to measure");
  return requests;
}

/// Strokes about a second apart, so that the arms never rest, and a new place to look at.
Script randomBlock(const std::vector<std::string>& requests, unsigned seed) {
  std::mt19937 random(seed);
  const auto upTo = [&](unsigned thousandths) { return static_cast<double>(random() % thousandths) / 1000; };
  const char* target = kTargets[random() % kTargets.size()].first;
  std::string text = fmt::format(R"(<gazeShift target="{}" start="{}"/>)", target, upTo(1000));
  for (int i = 0; i < kGesturesPerBlock; ++i) {
    const double stroke = 1 + i + upTo(300);
    text += fmt::format("<gesture {} stroke=\"{}\"/>", requests[random() % requests.size()], stroke);
  }
  return Script::parse(text);
}

/// Two of them take eight or nine seconds.
constexpr std::array kSentences{"We walked down to the harbour, and the whole town was there.",
                                "I think you will find the second room much bigger than this one.",
                                "No, the train does not stop here on Sundays any more.",
                                "The water warms up, rises, and then slowly cools down again.",
                                "Why would anyone leave a key in such an odd place?",
                                "Your parcel left the depot this morning, and should arrive tomorrow.",
                                "It was a tiny mistake, but it cost us a week of work.",
                                "Most people who come here stay for the music and the food."};

}  // namespace

Workload::Workload(const Repertoire& repertoire, bool talks) : talks_(talks) {
  Settings styled = settings(0);
  for (const auto& [request, isDrawn] : requestsOnOffer(repertoire)) {
    const Script script = Script::parse("<gesture " + request + "/>");
    requests_.push_back(request);
    for (int seed = 0; seed < (isDrawn ? 24 : 1); ++seed)
      Character(repertoire, {styled.setSeed(seed)}).perform(script);
  }
  if (!talks) return;
  styled.set("speech.voice", "false");
  for (const char* first : kSentences) {
    for (const char* second : kSentences)
      speeches_.push_back(
          Speech(fmt::format("{} {}", first, second)).script(repertoire, styled.setSeed(speeches_.size())));
  }
}

Settings Workload::settings(unsigned seed) const {
  std::mt19937 random(seed);
  const auto dial = [&] { return static_cast<double>(random() % 1201) / 1000 - 0.6; };
  const std::array dials{dial(), dial(), dial(), dial(), dial(), dial()};
  Settings settings;
  settings.setSeed(seed).setStyle(
      fmt::format("space={},weight={},time={},flow={}", dials[0], dials[1], dials[2], dials[3]),
      fmt::format("horizontal={},vertical={}", dials[4], dials[5]));
  for (const auto& [name, position] : kTargets) settings.setTarget(name, position);
  if (talks_) {
    settings.set("lookAt", "listener");
  } else {
    settings.set("speaker", "none");
  }
  return settings;
}

Script Workload::block(unsigned seed) const {
  return talks_ ? speeches_[std::minstd_rand(seed + 1)() % speeches_.size()] : randomBlock(requests_, seed);
}

}  // namespace gestura::cli
