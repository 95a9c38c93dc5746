#pragma once

#include <map>

#include "formats/script/xml.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura::test {

/// A live character, seen through its feedback alone.
class Realizer {
 public:
  explicit Realizer(std::uint64_t seed = 0)
      : character_(repertoire(), {.settings = Settings().setSeed(seed).setTarget("bluebox", {1, 1.2F, 2}),
                                  .onFeedback = [this](const std::string& xml) { hear(xml); }}) {}
  Realizer(const Realizer&) = delete;
  Realizer& operator=(const Realizer&) = delete;

  Character& character() { return character_; }

  Realizer& send(const Script& script) {
    character_.perform(script);
    return *this;
  }
  Realizer& send(std::string_view text) { return send(Script::parse(text)); }

  Realizer& wait(double seconds = 100) {
    character_.advance(seconds);
    return *this;
  }

  /// The globalTime of the last progress with that id, such as "bml1:nod1:end".
  double operator[](const std::string& id) const {
    EXPECT_TRUE(times.contains(id)) << id;
    return times.contains(id) ? times.at(id) : -1;
  }

  /// The points that were reported for a behaviour or a block, with spaces between.
  std::string points(const std::string& owner) const {
    std::string names;
    for (const std::string& id : progress) {
      if (id.substr(0, id.rfind(':')) == owner)
        names += (names.empty() ? "" : " ") + id.substr(owner.size() + 1);
    }
    return names;
  }

  std::vector<std::string> progress;  ///< Ids, in order.
  std::map<std::string, double> times;
  std::map<std::string, std::string> lastWords;
  std::vector<std::string> warnings;  ///< "id TYPE".
  std::vector<impl::Markup> predictions;
  std::function<void(const std::string& id)> onProgress;

 private:
  static const Repertoire& repertoire() {
    static const Repertoire kShared(Rig::mannequin());
    return kShared;
  }

  void hear(const std::string& xml) {
    EXPECT_EQ(xml.find('\n'), std::string::npos);
    const impl::Markup element = impl::parseXml(xml, "feedback").children.at(0);
    impl::Attributes attributes(element);
    const std::string id = attributes.text("id");
    if (element.name == "predictionFeedback") return predictions.push_back(element);
    if (element.name == "warningFeedback") return warnings.push_back(id + " " + attributes.text("type"));
    const double time = attributes.number("globalTime", 0, 1e6).value();
    EXPECT_GE(time, latest_ - 1e-6) << id;
    latest_ = times[id] = time;
    progress.push_back(id);
    lastWords[id] = attributes.text("lastWord");
    if (onProgress) onProgress(id);
  }

  double latest_ = 0;
  Character character_;
};

}  // namespace gestura::test
