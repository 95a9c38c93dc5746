// gestura_choosing_speed FILE... prints what it takes to choose the gestures of a sentence, for each file of
// one sentence to a line: for the first, which reads the rules; for all when they are new, which fits each
// gesture to the body; and for all once more.
#include <fmt/core.h>

#include <chrono>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/size_limit.hpp"
#include "gestura/gestura.hpp"

int main(int count, char** arguments) try {
  using namespace gestura;
  const Repertoire repertoire(Rig::mannequin());
  Settings settings;
  settings.set("speech.voice", "false");
  for (const char* file : std::span(arguments, count).subspan(1)) {
    const std::string text = impl::readFile(file, impl::kTextSizeLimit);
    const std::vector<std::string_view> sentences = impl::split(text, "\n");
    const auto meanTime = [&](std::span<const std::string_view> some) {
      const auto start = std::chrono::steady_clock::now();
      for (const std::string_view sentence : some) Speech(std::string(sentence)).script(repertoire, settings);
      const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
      return taken.count() / static_cast<double>(some.size());
    };
    if (sentences.empty()) continue;
    const double first = meanTime(std::span(sentences).first(1));
    const double fresh = meanTime(sentences);
    fmt::print("{}: first {:.1f} ms, new {:.2f} ms, again {:.3f} ms\n", file, first, fresh,
               meanTime(sentences));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
