#include "bake/job.hpp"

#include <fmt/core.h>

#include "api/usage.hpp"
#include "core/diagnostics.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "bake/manifest/digest.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {

std::span<const EmbeddedFile> builtinPackFiles();
std::span<const EmbeddedFile> englishFiles();
std::span<const EmbeddedFile> styleFiles();

namespace {

void addColumn(const Job& job, Column column, Digest& digest) {
  digest.add(job.cells[column].size());
  for (const std::string& value : job.cells[column]) {
    if (const auto input = job.inputs.find({column, value}); input != job.inputs.end()) {
      digest.add(input->second->digest);
    } else {
      digest.add(std::ranges::count(kOutputColumns, column) > 0 ? extensionOf(toPath(value)) : value);
    }
  }
}

/// With the files' own names, since the messages of loading them are kept too.
std::uint64_t keyOf(const Job& job, std::initializer_list<Column> columns) {
  Digest digest;
  for (const Column column : columns) addColumn(job, column, digest.add(joined(job.cells[column])));
  return digest.value();
}

void checkOutput(const std::string& file) {
  const std::string extension = extensionOf(toPath(file));
  if (extension == ".fbx")
    fail({file}, "bake a .glb, and make FBX of that with the Blender script to_fbx.py");
  if (extension == ".mp4")
    fail({file}, "a manifest cannot make video; use `gestura render` or `gestura say`");
  checkOutputFormat(toPath(file));
  for (const std::string_view known : {".glb", ".vrma", ".bvh", ".csv", ".png", ".html", ".wav"}) {
    for (const char after : {',', ' '}) {
      if (lowered(file).find(std::string(known) + after) != std::string::npos)
        fail({file}, "this looks like several files; put | between them");
    }
  }
}

}  // namespace

std::uint64_t Job::digest() const {
  Digest digest;
  for (std::size_t i = 0; i < cells.values.size(); ++i) {
    if (static_cast<Column>(i) != Column::Id) addColumn(*this, static_cast<Column>(i), digest);
  }
  return digest.value();
}

std::uint64_t Job::rigKey() const { return keyOf(*this, {Column::Character, Column::Mapping}); }

std::uint64_t Job::repertoireKey() const {
  return keyOf(*this, {Column::Character, Column::Mapping, Column::Pack, Column::NoBuiltin});
}

std::uint64_t engineDigest() {
  Digest digest = Digest::ofRelease().add(embeddedVoice() ? "voice" : "");
  for (const std::span<const EmbeddedFile> files : {builtinPackFiles(), englishFiles(), styleFiles()}) {
    for (const EmbeddedFile& file : files) digest.add(file.content);
  }
  return digest.value();
}

Job scanJob(Cells cells, Memo<InputName, Input>& scanned) {
  for (const std::string& output : cells[Column::Output]) checkOutput(output);
  settingsOf(cells);
  Job job{std::move(cells)};
  for (const Column column : kInputColumns) {
    for (const std::string& file : job.cells[column])
      job.inputs[{column, file}] =
          scanned.get({column, file}, [&] { return scanInput(column, toPath(file)); });
  }
  return job;
}

Settings settingsOf(const Cells& cells) {
  Settings settings;
  if (cells.has(Column::Seed)) settings.setSeed(std::stoull(cells.text(Column::Seed)));
  settings.setStyle(joined(cells[Column::Effort], " "), joined(cells[Column::Shape], " "));
  for (const std::string& target : cells[Column::Targets]) settings.setTarget(target);
  for (const std::string& assignment : cells[Column::Settings]) {
    if (std::ranges::count(assignment, '=') != 1)
      throw Error(fmt::format("the setting \"{}\" must be KEY=VALUE, with | before the next", assignment));
    const std::size_t equals = assignment.find('=');
    settings.set(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
  return settings;
}

std::string withoutFolder(std::string message, const std::string& folder) {
  if (folder.size() <= 1) return message;
  const std::string prefix = folder + "/";
  for (std::size_t at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at)) {
    const bool beginsPath = at == 0 || message[at - 1] == ' ' || message[at - 1] == '"';
    if (beginsPath) {
      message.erase(at, prefix.size());
    } else {
      ++at;
    }
  }
  return message;
}

}  // namespace gestura::impl
