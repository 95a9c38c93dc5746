#include "api/cast/cast_reports.hpp"

#include "formats/json.hpp"
#include "formats/rounding.hpp"
#include "formats/script/feedback_xml.hpp"

namespace gestura::impl {
namespace {

/// Appends each list of `own` to its namesake, at any depth.
void addPlanEntries(Json& all, const Json& own, const std::string& character) {
  for (const auto& [key, value] : own.items()) {
    if (value.is_object()) {
      addPlanEntries(all[key], value, character);
      continue;
    }
    if (!all.contains(key)) all[key] = value.is_array() ? Json::array() : value;
    if (!value.is_array()) continue;
    for (const Json& entry : value) {
      Json named{{"character", character}};
      named.update(entry);
      all[key].push_back(std::move(named));
    }
  }
}

void sortPlanEntries(Json& plan, const char* list, const char* key) {
  if (!plan.contains(list)) return;
  std::multimap<Seconds, Json> inOrder;
  for (Json& entry : plan[list]) inOrder.emplace(entry.at(key).get<Seconds>(), entry);
  plan[list].clear();
  for (auto& [time, entry] : inOrder) plan[list].push_back(std::move(entry));
}

}  // namespace

std::string castPlanJson(const CastFootage& cast) {
  Json plan{{"version", 1}, {"duration", 0.0}, {"characters", Json::array()}, {"lines", Json::array()}};
  for (const CastMember& member : cast.given) {
    const Json own = parseJson(member.animation.plan(), "");
    plan["duration"] = std::max(plan["duration"].get<Seconds>(), own.at("duration").get<Seconds>());
    const auto& [position, heading] = member.placement;
    plan["characters"].push_back(
        {{"character", member.name},
         {"position", {rounded(position[0]), rounded(position[1]), rounded(position[2])}},
         {"heading", rounded(heading)}});
    addPlanEntries(plan, own, member.name);
  }
  for (const SpokenLine& line : cast.lines) {
    plan["lines"].push_back({{"character", line.speaker},
                             {"to", line.to},
                             {"start", rounded(line.start)},
                             {"end", rounded(line.end)},
                             {"text", line.text}});
  }
  sortPlanEntries(plan, "words", "start");
  sortPlanEntries(plan, "accents", "time");
  return jsonText(plan, 1) + "\n";
}

std::string castFeedback(const CastFootage& cast) {
  std::multimap<Seconds, std::string> inOrder;
  for (const CastFootage::Member& member : cast.members) {
    Seconds time = 0;  // A prediction or a warning follows the message before it.
    for (Feedback feedback : member.footage->plan.feedback) {
      const auto follow = [&](const auto& message) {
        if constexpr (requires { message.globalTime; }) time = std::max(time, message.globalTime);
      };
      std::visit(follow, feedback.message);
      feedback.character = member.name;
      inOrder.emplace(time, feedbackXml(feedback));
    }
  }
  std::string lines;
  for (const auto& [time, element] : inOrder) lines.append(element).append("\n");
  return lines;
}

}  // namespace gestura::impl
