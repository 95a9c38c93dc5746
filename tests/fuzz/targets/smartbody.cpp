#include "fuzz/use_model.hpp"

namespace gestura::fuzz {

/// A skeleton, and perhaps a form feed and a motion.
void smartbody(std::string_view bytes) {
  const auto [skeleton, motion] = splitAt(bytes, '\f');
  useModel(motion.empty() ? "a.sk" : "a.skm", {{"a.sk", skeleton}, {"a.skm", motion}});
}

}  // namespace gestura::fuzz
