#include <array>
#include <string>

#include "core/embedded_file.hpp"
#include "speech/text/language.hpp"

/// In bindings/wasm/imports.js. Copies the rules of a language if there is room for them, and gives their
/// size.
extern "C" std::size_t copyLanguageRules(const char* code, char* room);

namespace gestura::impl::inline formats {
namespace {

struct HostsRules {
  std::string name;
  std::string content;
};

}  // namespace
}  // namespace gestura::impl::inline formats

/// For a page, which downloads them only for a text that needs them. Until then, a file has no name.
std::span<const gestura::impl::EmbeddedFile> gestura::impl::languageFiles() {
  static std::array<HostsRules, kLanguages.size()> rules;
  static std::array<EmbeddedFile, kLanguages.size()> files;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::size_t size = files[i].name.empty() ? copyLanguageRules(kLanguages[i].data(), nullptr) : 0;
    if (size == 0) continue;
    rules[i] = {std::string(kLanguages[i]) + ".json", std::string(size, '\0')};
    copyLanguageRules(kLanguages[i].data(), rules[i].content.data());
    files[i] = {rules[i].name, rules[i].content};
  }
  return files;
}

std::span<const gestura::impl::EmbeddedFile> gestura::impl::englishFiles() {
  return languageFiles().first(1);
}
