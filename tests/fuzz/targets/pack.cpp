#include "formats/pack/stick_figure.hpp"
#include "formats/pack/table.hpp"
#include "fuzz/performing.hpp"

namespace gestura::fuzz {

/// A gestures.csv; or a pack.json, and then perhaps its own.json. A pack may also name swing.skm and
/// stick.sk.
void pack(std::string_view bytes) {
  if (!bytes.starts_with('{')) {
    impl::forEachRow(bytes, "gestures.csv", {"animation", "lexeme"}, [](const impl::TableRow& row) {
      require(!row.cells.empty() && row.line <= row.lastLine, "a row has cells and lines");
    });
    return;
  }
  static const std::map<std::string, std::string> kClipFiles{{"stick.sk", test::stickFigure()},
                                                             {"swing.skm", test::armSwing()}};
  const std::vector<std::string_view> parts = partsOf(bytes);
  std::map<std::string, std::string> files = kClipFiles;
  files["pack.json"] = parts.front();
  files["own.json"] = parts.back();
  const Repertoire repertoire(sharedMannequin(), {Pack::parse(files)});
  require(impl::firstFaultIn(repertoire.describe(ReportFormat::Json)) == std::string::npos,
          "a list is UTF-8");
  static const Script kScript = Script::parse(R"(<gesture lexeme="A" stroke="1"/>
      <gesture lexeme="A" mode="BOTH_HANDS" stroke="2.1"/><animation name="b" start="4"/>)");
  Character character = mutePerformer(repertoire);
  character.perform(kScript);
  playOut(character);
}

}  // namespace gestura::fuzz
