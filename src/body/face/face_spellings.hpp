#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/face/face.hpp"

namespace gestura::impl::inline body {

/// What a morph's name may stand for: lower case, without namespace, separators or numbers, and with its side
/// last. The whole name comes first, and then what is left as one prefix after another is dropped.
std::vector<std::string> nameKeys(std::string_view name);

/// One way in which rigs offer a shape: the morphs with these keys, moved together.
struct Spelling {
  std::vector<std::string> keys;
  float gain = 1;
  std::vector<float> shares;  ///< Of the gain, for each key, in a blend that needs them all. Else empty.
};

/// Best first.
std::vector<Spelling> spellingsOf(FaceShape shape);
std::vector<Spelling> spellingsOf(Viseme viseme);

/// The face that a morph or an expression of this name shows at a weight of 1, if the name is known. A weight
/// in it is above 1 where a face at 1 takes less than the whole morph.
std::optional<FacePose> meaningOf(std::string_view name);

}  // namespace gestura::impl::inline body
