#include "bake/job.hpp"

#include "api/output_formats.hpp"
#include "bake/manifest/digest.hpp"
#include "core/diagnostics.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {

namespace {

void addColumn(const Job& job, OptionId column, Digest& digest) {
  digest.add(job.cells[column].size());
  for (const std::string& value : job.cells[column]) {
    const std::string file = fileIn(column, value);
    if (const auto input = job.inputs.find({column, file}); input != job.inputs.end()) {
      digest.add(input->second->digest).add(value.substr(file.size()));
    } else {
      digest.add(column->isOutput() ? extensionOf(toPath(value)) : value);
    }
  }
}

/// With the files' own names, since the messages of loading them are kept too.
std::uint64_t keyOf(const Job& job, std::initializer_list<OptionId> columns) {
  Digest digest;
  for (const OptionId column : columns) addColumn(job, column, digest.add(joined(job.cells[column])));
  return digest.value();
}

void checkOutput(const std::string& file) {
  if (extensionOf(toPath(file)) == ".fbx")
    fail({file}, "bake a .glb, and make FBX of that with the Blender script to_fbx.py");
  if (outputFormatOf(toPath(file)).content == OutputFormat::Video)
    fail({file}, "a manifest cannot make video; use `gestura render` or `gestura say`");
  for (const OutputFormat& known : kOutputFormats) {
    for (const char after : {',', ' '}) {
      if (lowered(file).find(std::string(known.extension) + after) != std::string::npos)
        fail({file}, "this looks like several files; put | between them");
    }
  }
}

}  // namespace

std::uint64_t Job::digest() const {
  const bool namesClip = std::ranges::any_of(cells.outputs(), [](const std::string& file) {
    return extensionOf(toPath(file)) == ".glb" || extensionOf(toPath(file)) == ".vrma";
  });
  Digest digest;
  for (const OptionSpec& spec : kOptions) {
    if (OptionId(spec) != "id" || namesClip) addColumn(*this, spec, digest);
  }
  return digest.value();
}

std::uint64_t Job::rigKey() const { return keyOf(*this, {"character", "mapping"}); }

std::uint64_t Job::repertoireKey() const {
  return keyOf(*this, {"character", "mapping", "packs", "no_builtin"});
}

std::uint64_t engineDigest() {
  Digest digest = Digest::ofRelease().add(embeddedVoice() ? "voice" : "");
  for (const std::span<const EmbeddedFile> files :
       {builtinPackFiles(), englishFiles(), languageFiles(), styleFiles()}) {
    for (const EmbeddedFile& file : files) digest.add(file.content);
  }
  return digest.value();
}

Job scanJob(Options cells, Memo<InputName, Input>& scanned) {
  for (const std::string& output : cells["output"]) checkOutput(output);
  Settings trial;
  cells.applyText(trial);
  Job job{std::move(cells)};
  job.cells.forEachInput([&](OptionId column, const std::string& file) {
    job.inputs[{column, file}] = scanned.get({column, file}, [&] { return scanInput(column, toPath(file)); });
  });
  return job;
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
