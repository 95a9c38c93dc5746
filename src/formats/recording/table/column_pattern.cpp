#include "formats/recording/table/column_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline formats {

ColumnPattern parseColumns(std::string_view text) {
  const std::vector<std::string> names{"x",  "y",     "z",    "qx",    "qy",   "qz",
                                       "qw", "state", "time", "frame", "body", "skip"};
  const auto reject = [&](std::string_view cause) {
    fail({}, fmt::format("--columns {}: {}, as in time,body:x,y,z,state", text, cause));
  };
  const auto fieldsOf = [&](std::string_view part, Field first, Field last) {
    std::vector<Field> fields;
    for (const std::string_view word : split(part, ", ")) {
      const auto field = static_cast<Field>(std::ranges::find(names, lowered(word)) - names.begin());
      if (field != kFieldOther && (field < first || field > last))
        reject(fmt::format("in place of \"{}\" write {} or skip", word,
                           joined(std::span(names).subspan(first, last - first + 1))));
      if (field != kFieldOther && std::ranges::count(fields, field) > 0)
        reject(fmt::format("name {} only once", word));
      fields.push_back(field);
    }
    return fields;
  };
  const std::size_t joint = text.find(':') + 1;
  ColumnPattern pattern{fieldsOf(text.substr(0, joint == 0 ? 0 : joint - 1), kFieldTime, kFieldBody),
                        fieldsOf(text.substr(joint), kFieldX, kFieldState)};
  const auto countOf = [&](Field first, Field last) {
    return std::ranges::count_if(pattern.joint, [=](Field field) { return field >= first && field <= last; });
  };
  if (countOf(kFieldX, kFieldZ) != 3 || countOf(kFieldQx, kFieldQw) % 4 != 0)
    reject("a joint needs x, y and z, and all or none of qx, qy, qz and qw");
  return pattern;
}

}  // namespace gestura::impl::inline formats
