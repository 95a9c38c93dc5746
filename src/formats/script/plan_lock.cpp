#include "formats/script/plan_lock.hpp"

#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {

Lock readLock(const std::filesystem::path& plan) {
  Lock lock{toUtf8(plan)};
  const Json document = parseJson(readFile(plan, kReportSizeLimit), lock.file, kJsonValueLimit);
  const JsonField root(document, lock.file);
  root.requireVersion(1);
  for (const JsonField& gesture : root["gestures"].required().items()) {
    const Lock::Entry entry{gesture["status"].text() == "played", std::string(gesture["animation"].textOr()),
                            handsNamed(gesture["hand"].textOr()),
                            gesture["sync"]["stroke"].number(-kLatestTime, kLatestTime)};
    if (!lock.gestures.emplace(gesture["id"].text(), entry).second)
      gesture["id"].reject("is used twice; give each block its own id");
  }
  return lock;
}

}  // namespace gestura::impl::inline formats
