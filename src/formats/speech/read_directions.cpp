#include "formats/speech/read_directions.hpp"

#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl::inline formats {
namespace {

StageDirections readDirections(const EmbeddedFile& file) {
  using enum StageDirections::Role;
  const std::string name(file.name);
  const Json document = parseJson(file.content, name);
  const JsonField root(document, name);
  StageDirections directions;
  const auto add = [&](const JsonField& list, StageDirections::Role role, std::string_view tags = "") {
    for (const std::string_view phrase : split(list.textOr(), ",")) directions.add(phrase, role, tags);
  };
  for (const JsonField& entry : root["directions"].items()) {
    const std::string_view tags = entry["tags"].textOr();
    add(entry["anywhere"], Reaction, tags);
    add(entry["apart"], Action, tags);
    for (const std::string_view emoji : split(entry["emoji"].textOr())) directions.addEmoji(emoji, tags);
  }
  add(root["skipped"], Skipped);
  add(root["determiners"], Determiner);
  add(root["leading"], Leading);
  add(root["speech"], Speech);
  return directions;
}

}  // namespace

const StageDirections& builtinDirections() {
  static const StageDirections kDirections = readDirections(directionFiles().front());
  return kDirections;
}

}  // namespace gestura::impl::inline formats
