#include "gestura/pack.hpp"

#include "api/access.hpp"
#include "core/embedded_file.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/reports.hpp"
#include "formats/speech/tag_prompt.hpp"
#include "gesture/repertoire.hpp"

namespace gestura {

Pack Pack::builtin() {
  std::map<std::string, std::string_view> files;
  for (const impl::EmbeddedFile& file : impl::builtinPackFiles()) files.emplace(file.name, file.content);
  return Pack(std::make_shared<const impl::Pack>(readJsonPack("pack.json", {}, impl::FileSource(files))));
}

Pack Pack::parse(const std::map<std::string, std::string>& files, const WarningHandler& onWarning) {
  const impl::FileSource source({files.begin(), files.end()});
  return Pack(std::make_shared<const impl::Pack>(readJsonPack("pack.json", onWarning, source)));
}

Pack Pack::load(const std::filesystem::path& path, const WarningHandler& onWarning) {
  return impl::Access::loaded(
      [&] { return Pack(std::make_shared<const impl::Pack>(impl::readPack(path, onWarning))); });
}

Repertoire::Repertoire(const Rig& rig, const std::vector<Pack>& packs) {
  impl::Packs opened;
  std::vector<impl::Sources> sources{impl::Access::sources(rig)};
  for (const Pack& pack : packs) {
    opened.push_back(impl::Access::pack(pack));
    sources.push_back(impl::Access::sources(pack));
  }
  sources_ = impl::combined(std::move(sources));
  repertoire_ = std::make_shared<const impl::Repertoire>(impl::Access::avatar(rig), std::move(opened));
}

std::string Repertoire::describe(ReportFormat format) const {
  return format == ReportFormat::Json ? impl::lexiconJson(repertoire_->packs())
                                      : impl::lexiconText(repertoire_->packs());
}

std::string Repertoire::tagPrompt(bool brief) const { return impl::tagPrompt(repertoire_->packs(), brief); }

}  // namespace gestura
