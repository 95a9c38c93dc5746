#include "formats/pack/mapping_file.hpp"

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

Vec3 readAxis(const JsonField& field) {
  std::string name = lowered(field.text());
  const float sign = name.starts_with('-') ? -1.0F : 1.0F;
  if (name.starts_with('-') || name.starts_with('+')) name.erase(0, 1);
  if (name != "x" && name != "y" && name != "z")
    field.reject("must be x, y or z, with a minus sign if need be");
  return sign * (name == "x" ? kX : name == "y" ? kY : kZ);
}

}  // namespace

MappingOverride readMappingFor(const std::filesystem::path& model, const std::filesystem::path& mapping,
                               const FileSource& files) {
  const std::filesystem::path path =
      mapping.empty() ? std::filesystem::path(model).replace_extension(".mapping.json") : mapping;
  if (mapping.empty() && !files.has(path)) return {};

  MappingOverride corrections{.file = toUtf8(path)};
  const Json document = parseJson(readFile(path, kMappingSizeLimit, files), corrections.file);
  const JsonField root(document, corrections.file);
  root.requireVersion(1);
  root.allowOnly("version humanoid metresPerUnit up");
  if (const JsonField unit = root["metresPerUnit"]) corrections.metresPerUnit = unit.number(1e-6, 1e3);
  if (const JsonField up = root["up"]) corrections.up = readAxis(up);
  const JsonField humanoid = root["humanoid"];

  for (const std::string& role : humanoid.keys()) {
    const std::optional<Bone> bone = boneNamed(role);
    if (!bone) {
      std::vector<std::string> roles;
      for (const Bone known : kBones) roles.emplace_back(boneName(known));
      humanoid.reject("unknown bone \"" + role + "\"" + suggestion(role, roles));
    }
    corrections.bones[*bone] = humanoid[role].textOr();
  }
  return corrections;
}

}  // namespace gestura::impl::inline formats
