#include "formats/script/greta.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

const Markup* childNamed(const Markup& description, std::string_view name) {
  const auto found =
      std::ranges::find_if(description.children, [&](const Markup& child) { return child.is(name); });
  return found == description.children.end() || found->children.empty() ? nullptr : &*found;
}

std::optional<float> valueOf(const Markup& description, std::string_view name) {
  const Markup* child = childNamed(description, name);
  if (child == nullptr) return std::nullopt;
  const std::string& text = child->children.front().text;
  const std::optional<double> value = parseNumber(text);
  if (!value)
    fail(child->where, fmt::format("<{}> is \"{}\" and must be a number", child->name, trimmed(text)));
  return static_cast<float>(std::clamp(*value, -1.0, 1.0));
}

Manner mannerOf(const Markup& description) {
  const auto value = [&](std::string_view name) { return valueOf(description, name).value_or(0); };
  Manner manner;
  manner.effort.time = value("tmp.value");
  manner.effort.weight = value("pwr.value");
  manner.effort.flow = value("ten.value") / 2 - value("fld.value");
  manner.shape.reach = value("spc.value");
  manner.shape.horizontal = value("opn.value") + value("spc.value") / 2;
  return manner;
}

}  // namespace

void readGretaLexeme(GestureBehavior& gesture) {
  std::string lexeme = gesture.lexeme;
  lexeme.erase(0, lexeme.find('=') + 1);
  for (const auto& [suffix, hands] :
       {std::pair("_l", Hands::Left), {"_r", Hands::Right}, {"_b", Hands::Both}}) {
    if (!lowered(lexeme).ends_with(suffix)) continue;
    lexeme.resize(lexeme.size() - 2);
    gesture.hand = hands;
    break;
  }
  gesture.lexeme = lexeme;
}

void applyGretaDescription(const Markup& description, Behavior& behavior) {
  const std::optional<float> intensity = valueOf(description, "intensity");
  if (auto* gesture = std::get_if<GestureBehavior>(&behavior.action)) {
    if (const Markup* reference = childNamed(description, "reference");
        reference != nullptr && gesture->lexeme.empty())
      gesture->lexeme = trimmed(reference->children.front().text);
    kNameLimit.check(gesture->lexeme.size(), description.where);
    const Manner manner = mannerOf(description);
    behavior.style = combined(behavior.style, {manner, manner, Manner{manner.effort}});
  } else if (auto* head = std::get_if<HeadBehavior>(&behavior.action)) {
    head->amount *= intensity.value_or(1) * (1 + valueOf(description, "spc.value").value_or(0) / 2);
    head->repetition += std::round(2 * std::max(0.0F, valueOf(description, "rep.value").value_or(0)));
  } else if (auto* face = std::get_if<FaceBehavior>(&behavior.action)) {
    for (FaceBehavior::Unit& unit : face->units) unit.amount = intensity.value_or(unit.amount);
  }
}

}  // namespace gestura::impl::inline formats
