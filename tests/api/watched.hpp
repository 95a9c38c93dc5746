#pragma once

#include "formats/json.hpp"
#include "gestura/gestura.hpp"
#include "speech/timing/estimate.hpp"
#include "support/files.hpp"

/// For the tests of whole and of streamed speech.
namespace gestura::test::spoken {

inline const Repertoire& repertoire() {
  static const Repertoire kRepertoire(Rig::mannequin());
  return kRepertoire;
}

/// As a speech service would time it, at `pace` times the usual length.
inline std::vector<TimedText> timingsOf(std::string_view text, double pace) {
  std::vector<TimedText> timings;
  for (const impl::Word& word : impl::estimateUtterance(text).words)
    timings.push_back({word.text, 0.05 + pace * word.start, 0.05 + pace * word.end});
  return timings;
}

inline std::string jsonOf(const std::vector<TimedText>& timings) {
  impl::Json words = impl::Json::array();
  for (const TimedText& word : timings)
    words.push_back({{"word", word.text}, {"start", word.start}, {"end", word.end}});
  return impl::Json{{"words", words}}.dump();
}

struct Stroke {
  std::string lexeme;
  double time;
};

inline std::vector<Stroke> strokesOf(const impl::Json& plan) {
  std::vector<Stroke> strokes;
  for (const impl::Json& gesture : plan["gestures"]) {
    if (gesture["status"] == "played") strokes.push_back({gesture["lexeme"], gesture["sync"]["stroke"]});
  }
  std::ranges::sort(strokes, {}, &Stroke::time);
  return strokes;
}

inline std::vector<std::string> lexemesOn(const std::vector<Stroke>& strokes, double start, double end) {
  std::vector<std::string> lexemes;
  for (const Stroke& stroke : strokes) {
    if (stroke.time >= start - 0.2 && stroke.time <= end) lexemes.push_back(stroke.lexeme);
  }
  return lexemes;
}

inline std::vector<std::string> lexemesOn(const impl::Json& plan, const std::string& text) {
  const auto word =
      std::ranges::find_if(plan["words"], [&](const impl::Json& w) { return w["text"] == text; });
  return word == plan["words"].end() ? std::vector<std::string>()
                                     : lexemesOn(strokesOf(plan), (*word)["start"], (*word)["end"]);
}

/// A live character, stepped at 60 frames a second, whose wrists are watched.
class Watched {
 public:
  explicit Watched(const Settings& settings = {})
      : character(repertoire(), {.settings = settings,
                                 .onWarning = warnings.handler(),
                                 .onFeedback = [this](const std::string& xml) { feedback += xml; }}) {
    const Rig rig = Rig::mannequin();
    local_.resize(rig.jointCount());
    world_.resize(local_.size());
    for (int joint = 0; joint < rig.jointCount(); ++joint) {
      if (rig.jointName(joint).ends_with("Hand")) wrists_.push_back({joint});
    }
    runUntil(0.1);
    restHeight = height();
  }

  void runUntil(double end) {
    for (; now + kStep / 2 < end; now += kStep) {
      character.advance(kStep);
      character.pose(local_, world_);
      for (Wrist& wrist : wrists_) {
        const WorldMatrix& matrix = world_[wrist.joint];
        const impl::Vec3 position(matrix[12], matrix[13], matrix[14]);
        const impl::Vec3 velocity = (position - wrist.position) * 60.0F;
        if (now > 2 * kStep) {
          peakSpeed = std::max(peakSpeed, glm::length(velocity));
          peakAcceleration = std::max(peakAcceleration, glm::distance(velocity, wrist.velocity) * 60);
        }
        wrist = {wrist.joint, position, velocity};
      }
    }
  }

  /// Of the higher wrist.
  float height() const { return std::max(wrists_[0].position.y, wrists_[1].position.y); }
  impl::Json plan() const { return impl::Json::parse(character.plan()); }

  Warnings warnings;
  std::string feedback;
  Character character;
  double now = 0;
  float restHeight = 0;
  float peakSpeed = 0;
  float peakAcceleration = 0;

 private:
  static constexpr double kStep = 1.0 / 60;
  struct Wrist {
    int joint;
    impl::Vec3 position{0};
    impl::Vec3 velocity{0};
  };
  std::vector<JointPose> local_;
  std::vector<WorldMatrix> world_;
  std::vector<Wrist> wrists_;
};

inline const std::vector<std::string> kParagraphs{
    "Let me tell you about our new workshop. When we first saw the building, it was a ruin with no roof and "
    "a "
    "huge crack along the wall. Nobody believed it could be saved, but my sister talked the bank into a "
    "loan. We "
    "spent the winter carrying bricks, mixing mortar and learning from our mistakes. Would anyone do it "
    "again?",
    "The report came out on Monday, and it surprised me. Sales in the northern region had fallen for three "
    "quarters, although the number of visitors kept growing. Is there a simple explanation? No, there are "
    "several. "
    "The cost of delivery is huge, the warehouse is far from the railway, and the catalogue is badly out of "
    "date. "
    "That is why the board wants you to lead the review.",
    "To me, and maybe to you, the old lighthouse keeper was an odd man. He kept a huge telescope "
    "pointed at the "
    "village "
    "instead of the sea, and wrote down everything he saw in tiny green letters. People asked him to "
    "explain, and "
    "he always said no. Years later the notebooks turned up in a museum, where historians still argue about "
    "them."};

}  // namespace gestura::test::spoken
