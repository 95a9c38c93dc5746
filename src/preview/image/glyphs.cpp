#include "preview/image/glyphs.hpp"

#include <array>
#include <string_view>

#include "core/text.hpp"

namespace gestura::impl::inline preview {
namespace {

struct Drawing {
  char character;
  /// Lines are separated by ";". A line joins points, "x,y", and arcs, "x,y,radiusX,radiusY,from,to" in
  /// degrees. Small letters are 10 high, and tails reach -4.
  std::string_view path;
};

constexpr char kBox = '\x7F';

constexpr auto kDrawings = std::to_array<Drawing>({
    {'!', "0,14 0,4.5;0,0 0,.6"},
    {'"', "0,14 0,10;3.4,14 3.4,10"},
    {'#', "2,0 4,14;6,0 8,14;0,4.5 9.5,4.5;.5,9.5 10,9.5"},
    {'$', "4,10,3.7,3,20,270 4,4,4,3,90,-160;4,15.5 4,-1.5"},
    {'%', "2.4,11,2.4,3,0,360;10.6,3,2.4,3,0,360;2.5,0 10.5,14"},
    {'&', "10.5,0 4.3,11.2,2.8,2.8,215,-50 4,3.6,4,3.6,125,320 10,6.5"},
    {'\'', "0,14 0,10"},
    {'(', "7,6,7,11,128,232"},
    {')', "0,6,7,11,52,-52"},
    {'*', "3,14 3,8;.3,12.5 5.7,9.5;.3,9.5 5.7,12.5"},
    {'+', "0,6 8,6;4,2 4,10"},
    {',', "1,.8 0,-2.6"},
    {'-', "0,5.5 5,5.5"},
    {'.', "0,0 0,.6"},
    {'/', "0,-1.5 5.5,14.5"},
    {'0', "4.2,9.2,4.2,4.8,0,180 4.2,4.8,4.2,4.8,180,360 8.4,9.2"},
    {'1', "0,11.3 4,14 4,0"},
    {'2', "4,10.2,3.9,3.8,170,-38 0,0 8.2,0"},
    {'3', "4,10.7,3.7,3.3,160,-95 4,3.7,4.2,3.7,95,-165"},
    {'4', "7,0 7,14 0,3.8 9.4,3.8"},
    {'5', "7.6,14 1.4,14 3.9,4.4,4.3,4.4,138,-155"},
    {'6', "4.2,4.3,4.2,4.3,180,540 4.8,8,4.8,6,180,58"},
    {'7', "0,14 8.2,14 2.4,0"},
    {'8', "4.2,10.8,3.6,3.2,0,360;4.2,3.8,4.2,3.8,0,360"},
    {'9', "4.2,9.7,4.2,4.3,0,360 3.6,6,4.8,6,0,-122"},
    {':', "0,0 0,.6;0,8.4 0,9"},
    {';', "1,.8 0,-2.6;1,8.4 1,9"},
    {'<', "8,10 0,6 8,2"},
    {'=', "0,8.2 8,8.2;0,3.8 8,3.8"},
    {'>', "0,10 8,6 0,2"},
    {'?', "3.5,10.7,3.5,3.3,170,-55 3.5,6 3.5,4.4;3.5,0 3.5,.6"},
    {'@', "7,5.5,3,3.6,0,360;10,9 12,4,2,2.2,180,360 7,5.5,7,7.5,0,295"},
    {'A', "0,0 5.4,14 10.8,0;1.8,4.4 9,4.4"},
    {'B', "0,7.4 0,14 4.6,10.7,3.5,3.3,90,-90 0,7.4 0,0 5,3.7,3.8,3.7,-90,90 0,7.4"},
    {'C', "6,7,6,7.1,42,318"},
    {'D', "0,0 0,14 4,7,6,7,90,-90 0,0"},
    {'E', "8,14 0,14 0,0 8,0;0,7.2 7.3,7.2"},
    {'F', "8,14 0,14 0,0;0,7 7.2,7"},
    {'G', "6,7,6,7.1,42,340 11.7,6.6 7,6.6"},
    {'H', "0,0 0,14;9.8,0 9.8,14;0,7.2 9.8,7.2"},
    {'I', "0,0 0,14"},
    {'J', "7,14 3.5,3.8,3.5,3.8,0,-175"},
    {'K', "0,0 0,14;8.8,14 0,5;3.3,8.2 9.2,0"},
    {'L', "0,14 0,0 7.6,0"},
    {'M', "0,0 0,14 6.2,1.5 12.4,14 12.4,0"},
    {'N', "0,0 0,14 10,0 10,14"},
    {'O', "6,7,6,7.1,0,360"},
    {'P', "0,0 0,14 4.6,9.9,4,4.1,90,-90 0,5.8"},
    {'Q', "6,7,6,7.1,0,360;7.4,3.4 11.8,-1.2"},
    {'R', "0,0 0,14 4.6,10.1,4,3.9,90,-90 0,6.2;4.8,6.2 9,0"},
    {'S', "4.5,10.6,4.1,3.5,20,250 4.5,3.6,4.5,3.7,72,-165"},
    {'T', "0,14 10,14;5,14 5,0"},
    {'U', "0,14 4.9,4.8,4.9,4.9,180,360 9.8,14"},
    {'V', "0,14 5.3,0 10.6,14"},
    {'W', "0,14 3.8,0 7.9,14 12,0 15.8,14"},
    {'X', "0,0 9.8,14;0,14 9.8,0"},
    {'Y', "0,14 5,6 10,14;5,6 5,0"},
    {'Z', "0,14 9.2,14 0,0 9.4,0"},
    {'[', "3,15 0,15 0,-3 3,-3"},
    {'\\', "0,14.5 5.5,-1.5"},
    {']', "0,15 3,15 3,-3 0,-3"},
    {'^', "0,9 3.5,14 7,9"},
    {'_', "0,-2.5 8,-2.5"},
    {'`', "0,14.5 2,12"},
    {'a', "3.9,7.2,3.4,2.8,155,0 7.3,0;7.3,5.7 3.5,2.8,3.5,2.8,95,280 7.3,2.2"},
    {'b', "0,14.6 0,0;4.1,5,4.1,5,0,360"},
    {'c', "4.3,5,4.3,5,42,318"},
    {'d', "8.2,14.6 8.2,0;4.1,5,4.1,5,0,360"},
    {'e', "0,5.2 4.2,5,4.2,5,2,322"},
    {'f', "4.8,12,2.8,2.6,75,180 2,0;0,10 5.4,10"},
    {'g', "4.1,5.1,4.1,4.9,0,360;8.2,10 4.2,-.5,4,3.7,0,-150"},
    {'h', "0,14.6 0,0;3.8,6.2,3.8,3.8,180,0 7.6,0"},
    {'i', "0,0 0,10;0,13.7 0,14.2"},
    {'j', "2,10 -.2,-1.8,2.2,2.2,0,-90;2,13.7 2,14.2"},
    {'k', "0,14.6 0,0;6.8,10 0,3.6;2.6,5.8 7.2,0"},
    {'l', "0,14.6 1.9,1.9,1.9,1.9,180,275"},
    {'m', "0,10 0,0;3.2,6.7,3.2,3.3,180,0 6.4,0;9.6,6.7,3.2,3.3,180,0 12.8,0"},
    {'n', "0,10 0,0;3.8,6.2,3.8,3.8,180,0 7.6,0"},
    {'o', "4.4,5,4.4,5,0,360"},
    {'p', "0,10 0,-4;4.1,5,4.1,5,0,360"},
    {'q', "8.2,10 8.2,-4;4.1,5,4.1,5,0,360"},
    {'r', "0,10 0,0;3.8,6,3.8,4,180,78"},
    {'s', "3.6,7.5,3.3,2.5,22,250 3.6,2.6,3.6,2.6,72,-162"},
    {'t', "1.9,13 4.4,2.4,2.5,2.4,180,290;0,10 5.3,10"},
    {'u', "0,10 3.8,3.8,3.8,3.8,180,360;7.6,10 7.6,0"},
    {'v', "0,10 4,0 8,10"},
    {'w', "0,10 3,0 6.3,10 9.6,0 12.6,10"},
    {'x', "0,0 7.6,10;0,10 7.6,0"},
    {'y', "0,10 4.1,0;8,10 3.2,-2.6 2.2,-3.8 .8,-4"},
    {'z', "0,10 7.2,10 0,0 7.4,0"},
    {'{', "4,13,2,2,90,180 0,8,2,2,0,-90 0,4,2,2,90,0 4,-1,2,2,180,270"},
    {'|', "0,15 0,-3"},
    {'}', "0,13,2,2,90,0 4,8,2,2,180,270 4,4,2,2,90,180 0,-1,2,2,0,-90"},
    {'~', "2,5.5,2,1.5,180,20 6,6.5,2,1.5,200,360"},
    {kBox, "0,0 0,13 7,13 7,0 0,0"},
});

void extend(Polyline& line, std::string_view step) {
  std::vector<float> numbers;
  for (const std::string_view number : split(step, ","))
    numbers.push_back(static_cast<float>(parseNumber(number).value()));
  const Vec2 point(numbers[0], numbers[1]);
  if (numbers.size() == 2) {
    line.push_back(point);
    return;
  }
  constexpr int kArcSteps = 20;
  for (int i = 0; i <= kArcSteps; ++i) {
    const float angle = glm::mix(numbers[4], numbers[5], static_cast<float>(i) / kArcSteps) * kDegree;
    line.push_back(point + Vec2(numbers[2] * std::cos(angle), numbers[3] * std::sin(angle)));
  }
}

Glyph traced(std::string_view path) {
  Glyph glyph;
  float left = kCapitalHeight;
  for (const std::string_view steps : split(path, ";")) {
    Polyline& line = glyph.lines.emplace_back();
    for (const std::string_view step : split(steps)) extend(line, step);
    for (const Vec2 point : line) left = std::min(left, point.x);
  }
  for (Polyline& line : glyph.lines) {
    for (Vec2& point : line) {
      point.x -= left;
      glyph.width = std::max(glyph.width, point.x);
    }
  }
  return glyph;
}

char nearestAscii(char32_t character) {
  constexpr std::string_view kFromC0 = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
  if (character < U' ' || character == U'\u00A0') return ' ';
  if (character < 0x80) return static_cast<char>(character);
  if (character >= 0xC0 && character <= 0xFF) return kFromC0[character - 0xC0];
  if (character == U'\u00B7' || (character >= U'\u2010' && character <= U'\u2015')) return '-';
  if (character == U'\u2018' || character == U'\u2019') return '\'';
  if (character == U'\u201C' || character == U'\u201D') return '"';
  return kBox;
}

}  // namespace

const Glyph& glyphOf(char32_t character) {
  static const auto kGlyphs = [] {
    std::array<Glyph, 128> glyphs;
    glyphs[' '].width = 2;
    for (const Drawing& drawing : kDrawings)
      glyphs[static_cast<unsigned char>(drawing.character)] = traced(drawing.path);
    return glyphs;
  }();
  return kGlyphs[static_cast<unsigned char>(nearestAscii(character))];
}

}  // namespace gestura::impl::inline preview
