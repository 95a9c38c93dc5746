#include "preview/sheet/strip_picture.hpp"

#include <fmt/format.h>

#include "preview/image/lettering.hpp"
#include "preview/sheet/body_view.hpp"
#include "preview/sheet/face_view.hpp"
#include "preview/sheet/hand_view.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kMargin = 14, kGutter = 58, kGap = 4;
constexpr int kLeastBandWidth = 760;  ///< Leaves room for a title.
constexpr int kTitleHeight = 44, kLabelHeight = 28;
constexpr int kUsualPitch = 380, kMostBodyHeight = 380;
constexpr int kHandHeight = 160, kHandSideHeight = 104, kFaceHeight = 128;
constexpr float kHandRoom = 1.12F;  ///< Picture size over hand size.

std::string_view nameOf(Side side) { return side == kLeft ? "left" : "right"; }

int pitchOf(int columns) {
  return std::clamp(columns * kUsualPitch, kLeastBandWidth, kStripWidth - kGutter - 2 * kMargin + kGap) /
         columns;
}

class StripPainter {
 public:
  StripPainter(const Subject& subject, const Rig& rig, const Reel& motion,
               std::span<const SheetMoment> moments, float scale, const FaceMotion& face)
      : subject_(subject),
        rig_(rig),
        showsFace_(face.moves() && (!face.rig->channels().empty() || face.rig->turnsJaw())),
        moments_(moments),
        scale_(scale),
        motion_(subject, rig, motion, moments, face),
        hands_{HandView(subject, rig, kLeft), HandView(subject, rig, kRight)},
        bands_((static_cast<int>(moments.size()) + kMostColumns - 1) / kMostColumns),
        columns_((static_cast<int>(moments.size()) + bands_ - 1) / bands_),
        pitch_(pitchOf(columns_)),
        framing_(frameBody(motion_.bounds(), px(pitch_ - kGap), px(kMostBodyHeight))) {
    for (const SheetMoment& moment : moments) {
      const Still still = motion_.stillAt(moment.time);
      for (const HandView& hand : hands_) handSize_ = std::max(handSize_, kHandRoom * hand.sizeIn(still));
    }
  }

  Canvas paint(const std::string& title) const {
    const int bandHeight = rowTop(showsFace_ ? kRowCount : kFace) + px(kGap);
    Canvas canvas(px(2 * kMargin + kGutter + columns_ * pitch_ - kGap),
                  px(kTitleHeight) + bands_ * bandHeight, kPaper);
    drawHeading(canvas, title);
    for (int index = 0; index < static_cast<int>(moments_.size()); ++index) {
      const int top = px(kTitleHeight) + index / columns_ * bandHeight;
      if (index % columns_ == 0) drawRowNames(canvas, top);
      drawColumn(canvas, moments_[index], px(kMargin + kGutter + index % columns_ * pitch_), top);
    }
    return canvas;
  }

 private:
  enum Row : std::uint8_t { kFront, kSide, kRightHandRow, kLeftHandRow, kHandsFromSide, kFace, kRowCount };

  int px(int length) const { return std::max(1, static_cast<int>(static_cast<float>(length) * scale_)); }
  TextStyle text(float size, Paint paint, bool bold = false) const { return {size * scale_, paint, bold}; }

  /// From the top of a band.
  int rowTop(Row row) const {
    const std::array heights{framing_.height, framing_.height,     px(kHandHeight),
                             px(kHandHeight), px(kHandSideHeight), px(kFaceHeight)};
    int top = px(kLabelHeight);
    for (int above = 0; above < row; ++above) top += heights[above] + px(kGap);
    return top;
  }

  void drawHeading(Canvas& canvas, const std::string& title) const {
    const int baseline = px(kTitleHeight - 10);
    auto right = static_cast<float>(canvas.width() - px(kMargin));
    for (const Side side : kSides) {
      const std::string name = fmt::format("{} wrist", nameOf(side));
      const TextStyle style = text(10, kFaintInk);
      right -= textWidth(name, style);
      drawText(canvas, Vec2(right, baseline), name, style);
      const Polyline swatch{Vec2(right - 26 * scale_, baseline - px(5)),
                            Vec2(right - 7 * scale_, baseline - px(5))};
      canvas.stroke({&swatch, 1}, 3 * scale_, kSidePaint[side]);
      right -= 46 * scale_;
    }
    const Vec2 origin(px(kMargin), baseline);
    drawText(canvas, origin, title, text(17, kInk, true), right - origin.x);
  }

  void drawRowNames(Canvas& canvas, int top) const {
    const auto name = [&](Row row, std::initializer_list<std::string_view> words, Paint paint) {
      Vec2 origin(px(kMargin), top + rowTop(row) + px(18));
      for (const std::string_view word : words) {
        drawText(canvas, origin, word, text(10, paint));
        origin.y += 17 * scale_;
      }
    };
    const std::string_view side = nameOf(motion_.busierSide());
    name(kFront, {"front"}, kFaintInk);
    name(kSide, {"from", "the", side}, kFaintInk);
    name(kRightHandRow, {"right", "hand,", "front"}, kSidePaint[kRight]);
    name(kLeftHandRow, {"left", "hand,", "front"}, kSidePaint[kLeft]);
    name(kHandsFromSide, {"hands", "from", "the", side}, kFaintInk);
    if (showsFace_) name(kFace, {"face"}, kFaintInk);
  }

  void drawColumn(Canvas& canvas, const SheetMoment& moment, int left, int top) const {
    const int width = framing_.width;
    const std::string time = fmt::format("{:.2f} s", moment.time);
    const TextStyle timeStyle = text(10, kFaintInk);
    const TextStyle labelStyle = text(12, kInk, true);
    const float space = moment.label.empty() ? 0 : 8 * scale_;
    const float room = static_cast<float>(width - px(kGap)) - textWidth(time, timeStyle) - space;
    const Vec2 origin(left, top + px(kLabelHeight - 8));
    drawText(canvas, origin, moment.label, labelStyle, room);
    drawText(canvas, origin + Vec2(std::min(room, textWidth(moment.label, labelStyle)) + space, 0), time,
             timeStyle);

    const Still still = motion_.stillAt(moment.time);
    const Vec3 sideways = kX * outward(motion_.busierSide());
    canvas.paste(bodyView(subject_, motion_, still, framing_, kZ), left, top + rowTop(kFront));
    canvas.paste(bodyView(subject_, motion_, still, framing_, sideways), left, top + rowTop(kSide));
    const auto drawHand = [&](Side side, Vec3 direction, Rect rect) {
      canvas.paste(hands_[side].draw(still, direction, handSize_, rect.width, rect.height), rect.x, rect.y);
      canvas.fill({rect.x, rect.y, px(3), px(22)}, kSidePaint[side]);
    };
    const int half = std::max(1, (width - px(kGap)) / 2);
    for (const Side side : kSides) {
      drawHand(side, kZ,
               {left, top + rowTop(side == kLeft ? kLeftHandRow : kRightHandRow), width, px(kHandHeight)});
      drawHand(side, sideways,
               {side == kLeft ? left + width - half : left, top + rowTop(kHandsFromSide), half,
                px(kHandSideHeight)});
    }
    if (showsFace_)
      canvas.paste(faceView(subject_, rig_, still, kZ, width, px(kFaceHeight)), left, top + rowTop(kFace));
  }

  const Subject& subject_;
  const Rig& rig_;
  bool showsFace_;
  std::span<const SheetMoment> moments_;
  float scale_;
  StripMotion motion_;
  PerSide<HandView> hands_;
  int bands_, columns_;
  int pitch_;  ///< From one column to the next, at a scale of 1.
  BodyFraming framing_;
  float handSize_ = 1e-3F;
};

}  // namespace

Canvas stripPicture(const Subject& subject, const Rig& rig, const Reel& motion, const SheetStrip& strip,
                    float scale, const FaceMotion& face) {
  const std::array<SheetMoment, 1> firstFrame{};
  const std::span moments = strip.moments.empty() ? std::span<const SheetMoment>(firstFrame) : strip.moments;
  return StripPainter(subject, rig, motion, moments, scale, face).paint(strip.title);
}

}  // namespace gestura::impl::inline preview
