#include "formats/script/feedback_xml.hpp"

#include "formats/script/xml.hpp"

namespace gestura::impl::inline formats {
namespace {

std::string_view nameOf(BlockStatus status) {
  constexpr std::array kNames{"PENDING", "LURKING", "IN_EXEC", "DONE", "REVOKED", "INTERRUPTED"};
  return kNames[static_cast<int>(status)];
}

void addLastWord(const std::string& word, Markup& element) {
  if (!word.empty()) element.set("gestura:lastWord", word).set("xmlns:gestura", kOwnNamespace);
}

Markup elementOf(const BlockProgress& progress) {
  Markup element{"blockProgress"};
  element.set("id", progress.block + (progress.ended ? ":end" : ":start"))
      .set("globalTime", progress.globalTime);
  element.set("bmla:status", nameOf(progress.status)).set("xmlns:bmla", kAsapNamespace);
  addLastWord(progress.lastWord, element);
  return element;
}

Markup elementOf(const SyncProgress& progress) {
  Markup element{"syncPointProgress"};
  element.set("id", progress.block + ":" + progress.behavior + ":" + progress.point);
  element.set("time", progress.time).set("globalTime", progress.globalTime);
  addLastWord(progress.lastWord, element);
  return element;
}

Markup elementOf(const Prediction& prediction) {
  Markup element{"predictionFeedback"};
  element.set("xmlns:bmla", kAsapNamespace);
  Markup& block = element.add("bml").set("id", prediction.block).set("globalStart", prediction.globalStart);
  block.set("globalEnd", prediction.globalEnd).set("bmla:status", nameOf(prediction.status));
  for (const Prediction::Part& part : prediction.behaviors) {
    Markup& behavior = element.add(part.element).set("id", prediction.block + ":" + part.id);
    for (const auto& [name, value] : part.attributes) behavior.set(name, value);
    for (const auto& [name, time] : part.points) behavior.set(name, time);
    if (part.marks.empty()) continue;
    Markup& text = behavior.add("text");
    for (const auto& [name, time] : part.marks) text.add("sync").set("id", name).set("ref", time);
  }
  return element;
}

Markup elementOf(const BlockWarning& warning) {
  constexpr std::array kTypes{"PARSING_FAILURE",
                              "NO_SUCH_TARGET",
                              "IMPOSSIBLE_TO_SCHEDULE",
                              "BEHAVIOR_TYPE_NOT_SUPPORTED",
                              "CUSTOM_BEHAVIOUR_NOT_SUPPORTED",
                              "CUSTOM_ATTRIBUTE_NOT_SUPPORTED",
                              "CANNOT_CREATE_BEHAVIOR"};
  const Problem& problem = warning.problem;
  Markup element{"warningFeedback"};
  element.set("id", problem.behavior.empty() ? warning.block : warning.block + ":" + problem.behavior);
  element.set("type", kTypes[static_cast<int>(problem.trouble)]);
  std::string& text = element.children.emplace_back(Markup{.text = problem.message}).text;
  std::ranges::replace_if(text, [](char c) { return c >= 0 && c < ' '; }, ' ');
  return element;
}

}  // namespace

std::string feedbackXml(const Feedback& feedback) {
  Markup element = std::visit([](const auto& message) { return elementOf(message); }, feedback.message);
  return xmlText(element.set("characterId", feedback.character).set("xmlns", kBmlNamespace), false);
}

}  // namespace gestura::impl::inline formats
