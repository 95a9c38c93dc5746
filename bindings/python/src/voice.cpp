#include "binding.hpp"

namespace gestura::python {

void bindVoice(py::module_& module) {
  using Samples = py::array_t<float, py::array::c_style | py::array::forcecast>;
  py::class_<VoiceStream>(module, "VoiceStream")
      .def(py::init([](Character& character, int rate, bool isPartner, const SpeechRules& rules,
                       const std::vector<std::string>& passed, const Handler& warn) {
        const WithoutGil unlocked;
        return VoiceStream(character, rate, isPartner ? VoiceOf::Partner : VoiceOf::Self,
                           {rules, passed, warn});
      }))
      .def("push",
           [](VoiceStream& self, const Samples& samples, std::optional<double> startsIn) {
             const std::span sound(samples.data(), static_cast<std::size_t>(samples.size()));
             const WithoutGil unlocked;
             self.push(sound, startsIn);
           })
      .def(
          "transcript", [](VoiceStream& self, const std::string& text) { self.transcript(text); }, Unlocked())
      .def("add_timings", &VoiceStream::addTimings, Unlocked())
      .def("finish", &VoiceStream::finish, Unlocked())
      .def("take_words",
           [](VoiceStream& self) {
             std::vector<std::tuple<Text, double, double>> words;
             for (const auto& [text, start, end] : self.takeWords()) words.emplace_back(text, start, end);
             return words;
           })
      .def(
          "interrupt",
          [](VoiceStream& self) {
            const auto [text, seconds] = self.interrupt();
            return std::pair(Text(text), seconds);
          },
          Unlocked());
}

}  // namespace gestura::python
