#include "preview/player.hpp"

#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::HasSubstr;

std::string playerHtml(const PlayerContent& content) {
  return bytesFrom([&](const Sink& sink) { writePlayer(sink, content); });
}

#ifdef GESTURA_PLAYER

Writer whole(const std::string& bytes) {
  return [bytes](const Sink& sink) { sink(bytes); };
}

TEST(Player, CarriesTheModelInBase64) {
  EXPECT_THAT(playerHtml({.glb = whole("foob")}), HasSubstr(">Zm9vYg==<"));  // From RFC 4648.
  EXPECT_THAT(playerHtml({.glb = whole("fooba")}), HasSubstr(">Zm9vYmE=<"));
  EXPECT_THAT(playerHtml({.glb = whole({"\xFF\x00\xFE", 3})}), HasSubstr(">/wD+<"));
}

TEST(Player, UsersTextCannotEndItsElement) {
  const std::string page = playerHtml({.title = "</title>&lt;", .timelineJson = R"({"id":"</script><!--"})"});
  EXPECT_THAT(page, HasSubstr("<title>&lt;/title>&amp;lt;</title>"));
  EXPECT_THAT(page, HasSubstr(R"({"id":"\u003c/script>\u003c!--"})"));
}

TEST(Player, KeepsTheLicenceOfThreeJs) {
  EXPECT_THAT(playerHtml({}),
              testing::AllOf(HasSubstr("three.js authors"), HasSubstr("Permission is hereby granted")));
}

TEST(Player, CarriesADecoderAndItsNoticeOnlyForAModelThatNeedsIt) {
  const auto carried = [](const std::string& glb) {
    const std::string page = playerHtml({.glb = whole(glb)});
    std::vector<std::string> notices;
    for (const char* notice : {"The Draco Authors", "Binomial LLC", "Apache License"}) {
      if (page.find(notice) != std::string::npos) notices.emplace_back(notice);
    }
    return notices;
  };
  EXPECT_THAT(carried(R"(["EXT_texture_webp"])"), testing::IsEmpty());
  EXPECT_THAT(carried(R"(["KHR_draco_mesh_compression"])"),
              testing::ElementsAre("The Draco Authors", "Apache License"));
  EXPECT_THAT(carried(R"(["KHR_texture_basisu"])"), testing::ElementsAre("Binomial LLC", "Apache License"));
}

#else

TEST(Player, SaysHowToBuildIt) {
  EXPECT_THAT(test::errorOf([] { playerHtml({}); }), HasSubstr("-DGESTURA_PLAYER=ON"));
}

#endif

}  // namespace
}  // namespace gestura::impl
