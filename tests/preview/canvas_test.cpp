#include "preview/image/canvas.hpp"

#include <gtest/gtest.h>

#include <set>

#include "pixels.hpp"
#include "preview/image/lettering.hpp"

namespace gestura::impl {
namespace {

using test::inkedArea;

constexpr Paint kWhite = rgb(0xFFFFFF), kBlack = rgb(0x000000);

std::string lettered(std::string_view text) {
  Canvas canvas(120, 30, kWhite);
  drawText(canvas, {2, 20}, text, {.size = 14});
  return {canvas.bytes().begin(), canvas.bytes().end()};
}

TEST(Canvas, AStrokeCoversItsAreaOnceEvenWhereItDoublesBack) {
  Canvas canvas(100, 100, kWhite);
  const std::vector<Polyline> lines{{{10, 10}, {40, 50}, {10, 10}}};
  canvas.stroke(lines, 6, rgb(0x000000, 0.5F));
  EXPECT_NEAR(inkedArea(canvas), (50 * 6 + kPi * 9) / 2, 2);
}

TEST(Canvas, DrawingIsClippedToItsEdges) {
  Canvas canvas(20, 20, kWhite);
  canvas.dot({0, 0}, 8, kBlack);
  canvas.dot({1e30F, NAN}, 8, kBlack);
  canvas.paste(Canvas(10, 10, kBlack), 17, 16);
  canvas.paste(Canvas(10, 10, kBlack), 40, 5);
  EXPECT_NEAR(inkedArea(canvas), kPi * 64 / 4 + 3 * 4, 1);
}

TEST(Lettering, EveryPrintableCharacterLooksDifferent) {
  std::set<std::string> pictures{lettered("\xE6\x97\xA5")};
  for (char character = ' '; character <= '~'; ++character)
    EXPECT_TRUE(pictures.insert(lettered({&character, 1})).second) << character;
}

TEST(Lettering, TextBeyondAsciiKeepsItsNeighbours) {
  EXPECT_EQ(lettered("Caf\xC3\xA9 \xE2\x80\x93 1"), lettered("Cafe - 1"));
  for (const char* odd : {"a\xF0\x9F\x91\x8Bz", "a\xFFz", "a\x80z", "a\xE6\x97z"})
    EXPECT_EQ(lettered(odd), lettered("a\xE6\x97\xA5z"));
}

TEST(Lettering, LongTextIsCutToItsRoom) {
  Canvas canvas(400, 30, kWhite);
  drawText(canvas, {0, 20}, std::string(100, 'W'), {.size = 14}, 200);
  EXPECT_GT(inkedArea(canvas), 300);
  canvas.fill({0, 0, 200, 30}, kWhite);
  EXPECT_EQ(inkedArea(canvas), 0);
}

}  // namespace
}  // namespace gestura::impl
