#include "formats/pack/phrasebook_file.hpp"

#include <fmt/core.h>

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kPhrasesMagic = "GesturaPhrases";
constexpr int kPhrasesVersion = 1;
constexpr float kPerUnit = 8192;  // Steps in a radian, an arm's length or a dial's unit.
constexpr float kPerSecond = 100;

constexpr std::array kStoredDials{&Speaker::gestures, &Speaker::beats,  &Speaker::size, &Speaker::tempo,
                                  &Speaker::height,   &Speaker::width,  &Speaker::palm, &Speaker::openness,
                                  &Speaker::sway,     &Speaker::oneLeg, &Speaker::head, &Speaker::handedness};

// A change to either struct needs a new version.
static_assert(sizeof(RecordedArm) == 58 * sizeof(float) && sizeof(RecordedTrunk) == 14 * sizeof(float));

/// The file is 16-bit little-endian words.
class WordReader {
 public:
  WordReader(std::string_view bytes, const std::string& file) : rest_(bytes), where_{file} {}

  void require(bool isRight, std::string_view fault) const {
    if (!isRight) fail(where_, fmt::format("{}; learn the speaker again", fault));
  }

  int count() {
    require(rest_.size() >= 2, "it is cut short");
    const int word = static_cast<unsigned char>(rest_[0]) | static_cast<unsigned char>(rest_[1]) << 8;
    rest_.remove_prefix(2);
    return word;
  }
  float amount() { return static_cast<float>(static_cast<std::int16_t>(count())) / kPerUnit; }
  float time() { return static_cast<float>(count()) / kPerSecond; }

  template <Linear Value>
  Value frame() {
    Channels<Value> channels;
    for (float& channel : channels) channel = amount();
    return std::bit_cast<Value>(channels);
  }

  bool isOver() const { return rest_.empty(); }

 private:
  std::string_view rest_;
  Location where_;
};

}  // namespace

std::string phrasebookBytes(const Phrasebook& book) {
  std::string bytes(kPhrasesMagic);
  const auto count = [&](auto word) {
    (bytes += static_cast<char>(word & 0xFF)) += static_cast<char>((word >> 8) & 0xFF);
  };
  const auto amount = [&](float value) {
    count(std::lround(std::clamp(value * kPerUnit, -32767.0F, 32767.0F)));
  };
  const auto time = [&](float seconds) { count(std::lround(seconds * kPerSecond)); };
  const auto frame = [&]<Linear Value>(const Value& value) {
    std::ranges::for_each(std::bit_cast<Channels<Value>>(value), amount);
  };
  count(kPhrasesVersion);
  for (float Speaker::* dial : kStoredDials) amount(book.dials.*dial);
  count(book.trunk.frames.size());
  for (std::size_t i = 0; i < book.trunk.frames.size(); ++i) {
    frame(book.trunk.frames[i]);
    for (const Side side : kSides) frame(book.arms[side].frames[i]);
  }
  count(book.stretches.size());
  std::ranges::for_each(book.stretches, count);
  count(book.phrases.size());
  std::ranges::for_each(book.phrases, time);
  count(book.strokes.size());
  for (const Phrasebook::Stroke& stroke : book.strokes) {
    time(stroke.time);
    amount(stroke.strength);
  }
  return bytes;
}

[[gnu::noinline, gnu::used]] std::shared_ptr<const Phrasebook> readPhrasebook(std::string_view bytes,
                                                                              const std::string& file) {
  if (!bytes.starts_with(kPhrasesMagic))
    fail({file}, "is not a speaker's phrases, as gestura learn writes them");
  WordReader words(bytes.substr(kPhrasesMagic.size()), file);
  if (const int version = words.count(); version != kPhrasesVersion)
    fail({file},
         fmt::format("it has version {}, and this release reads version {}", version, kPhrasesVersion));
  Phrasebook book;
  for (float Speaker::* dial : kStoredDials) book.dials.*dial = words.amount();
  for (const SpeakerDial& dial : kSpeakerDials) {
    // As the pack has them, so that an unchanged dial changes nothing.
    float& value = book.dials.*dial.value;
    value = std::round(100 * value) / 100;
    words.require(value >= dial.least && value <= dial.most, "a dial is out of range");
  }
  const int frames = words.count();
  words.require(frames > 0, "it has no motion");
  for (int i = 0; i < frames; ++i) {
    book.trunk.frames.push_back(words.frame<RecordedTrunk>());
    for (Track<RecordedArm>& arm : book.arms) {
      const float reach = glm::length(arm.frames.emplace_back(words.frame<RecordedArm>()).wrist);
      words.require(reach > 0.02F && reach < 1.2F, "a wrist is out of reach");
    }
  }
  book.stretches.resize(words.count());
  for (int& first : book.stretches) first = words.count();
  words.require(!book.stretches.empty() && book.stretches.front() == 0 && book.stretches.back() < frames &&
                    std::ranges::adjacent_find(book.stretches, std::greater_equal()) == book.stretches.end(),
                "its stretches are out of order");
  book.phrases.resize(words.count());
  for (float& start : book.phrases) start = words.time();
  book.strokes.resize(words.count());
  for (Phrasebook::Stroke& stroke : book.strokes) stroke = {words.time(), saturate(words.amount())};
  words.require(std::ranges::is_sorted(book.strokes, {}, &Phrasebook::Stroke::time),
                "its strokes are out of order");
  words.require(words.isOver(), "it goes on past its end");
  book.index();
  return std::make_shared<const Phrasebook>(std::move(book));
}

}  // namespace gestura::impl::inline formats
