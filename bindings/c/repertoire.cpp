#include "gestura/learn.hpp"
#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_pack {
  Pack pack;
};

namespace gestura::impl::c {

CharacterOptions characterOptionsOf(const gestura_settings* settings, const HostRig& host) {
  CharacterOptions options{settings == nullptr ? Settings() : settings->settings, addWarning, addWarning};
  if (settings == nullptr) return options;
  for (const auto& [name, position, time] : settings->targets)
    options.settings.setTarget(name, host.target(position), time);
  return options;
}

std::vector<gestura::Pack> packsOf(gestura_pack* const* packs, std::int32_t count) {
  std::vector<gestura::Pack> searched;
  for (const gestura_pack* pack : listOf(packs, count, "packs"))
    searched.push_back(given(pack, "a pack").pack);
  if (searched.empty()) searched.push_back(gestura::Pack::builtin());
  return searched;
}

std::map<std::string, double> syncOf(const gestura_sync_point* sync, std::int32_t count) {
  std::map<std::string, double> times;
  for (const gestura_sync_point& point : listOf(sync, count, "sync"))
    times[textOf(point.name, "the name of a sync point")] = point.time;
  return times;
}

}  // namespace gestura::impl::c

namespace {

const Repertoire& repertoireOf(const gestura_repertoire* handle) {
  return given(handle, "repertoire").repertoire;
}

Settings& settingsOf(gestura_settings* handle) { return given(handle, "settings").settings; }

}  // namespace

gestura_status gestura_pack_builtin(gestura_pack** pack) {
  return created(pack, [] { return gestura_pack{Pack::builtin()}; });
}

gestura_status gestura_pack_load(const char* path, gestura_pack** pack) {
  return created(pack, [&] { return gestura_pack{Pack::load(pathOf(textOf(path, "path")), addWarning)}; });
}

gestura_status gestura_pack_parse(const gestura_file* files, int32_t count, gestura_pack** pack) {
  return created(pack, [&] {
    std::map<std::string, std::string> contents;
    for (const gestura_file& file : listOf(files, count, "files"))
      contents[textOf(file.name, "the name of a file")] =
          bytesOf(file.bytes, file.size, "the content of a file");
    return gestura_pack{Pack::parse(contents, addWarning)};
  });
}

void gestura_pack_free(gestura_pack* pack) { delete pack; }

gestura_status gestura_repertoire_create(const gestura_rig* rig, gestura_pack* const* packs, int32_t count,
                                         gestura_repertoire** repertoire) {
  return created(repertoire, [&] {
    const HostRig& host = given(rig, "rig").host;
    return gestura_repertoire{Repertoire(host.rig(), packsOf(packs, count)), host};
  });
}

void gestura_repertoire_free(gestura_repertoire* repertoire) { delete repertoire; }

gestura_status gestura_repertoire_describe(const gestura_repertoire* repertoire, int32_t format, char* buffer,
                                           size_t capacity, size_t* size) {
  return written({buffer, capacity, size},
                 [&] { return repertoireOf(repertoire).describe(reportFormatOf(format)); });
}

gestura_status gestura_repertoire_brief_tag_prompt(const gestura_repertoire* repertoire, char* buffer,
                                                   size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return repertoireOf(repertoire).tagPrompt(true); });
}

gestura_status gestura_repertoire_tag_prompt(const gestura_repertoire* repertoire, char* buffer,
                                             size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return repertoireOf(repertoire).tagPrompt(); });
}

gestura_status gestura_repertoire_save_sync(const gestura_repertoire* repertoire, const char* motion,
                                            const gestura_sync_point* sync, int32_t count, const char* pack) {
  return guarded([&] {
    saveSync(repertoireOf(repertoire), textOf(motion, "motion"), syncOf(sync, count),
             pathOf(textOf(pack, "pack")));
  });
}

gestura_status gestura_repertoire_restore_sync(const gestura_repertoire* repertoire, const char* motion,
                                               const char* pack) {
  return guarded(
      [&] { restoreSync(repertoireOf(repertoire), textOf(motion, "motion"), pathOf(textOf(pack, "pack"))); });
}

gestura_status gestura_settings_create(gestura_settings** settings) {
  return created(settings, [] { return gestura_settings(); });
}

void gestura_settings_free(gestura_settings* settings) { delete settings; }

gestura_status gestura_settings_set(gestura_settings* settings, const char* key, const char* value) {
  return guarded([&] { settingsOf(settings).set(textOf(key, "key"), textOf(value, "value")); });
}

gestura_status gestura_settings_set_style(gestura_settings* settings, const char* effort, const char* shape) {
  return guarded([&] { settingsOf(settings).setStyle(textOrEmpty(effort), textOrEmpty(shape)); });
}

gestura_status gestura_settings_set_target(gestura_settings* settings, const char* name,
                                           const float* position, double time) {
  return guarded([&] {
    const gestura_settings::Target target{textOf(name, "name"), positionOf(position), time};
    Settings trial = settingsOf(settings);
    trial.setTarget(target.name, target.position, time);
    settings->targets.push_back(target);
  });
}

gestura_status gestura_settings_set_seed(gestura_settings* settings, uint64_t seed) {
  return guarded([&] { settingsOf(settings).setSeed(seed); });
}

gestura_status gestura_settings_lock_plan(gestura_settings* settings, const char* path) {
  return guarded([&] { settingsOf(settings).lockPlan(pathOf(textOf(path, "path"))); });
}

gestura_status gestura_settings_set_over(gestura_settings* settings, const char* path, const char* take) {
  return guarded([&] { settingsOf(settings).setOver(pathOf(textOf(path, "path")), textOrEmpty(take)); });
}
