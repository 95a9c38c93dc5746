#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "body/face.hpp"

namespace gestura::impl {

/// What a morph's name may stand for: lower case, without namespace, separators or numbers, and with its side
/// last. The whole name comes first, and then what is left as one prefix after another is dropped.
std::vector<std::string> nameKeys(std::string_view name);

/// One way in which rigs offer a shape: the morphs with these keys, moved together.
struct Spelling {
  std::vector<std::string> keys;
  float gain = 1;
};

/// Best first.
std::vector<Spelling> spellingsOf(FaceShape shape);
std::vector<Spelling> spellingsOf(Viseme viseme);

}  // namespace gestura::impl
