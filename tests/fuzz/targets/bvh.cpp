#include "fuzz/use_model.hpp"

namespace gestura::fuzz {

void bvh(std::string_view bytes) { useModel("a.bvh", {{"a.bvh", bytes}}); }

}  // namespace gestura::fuzz
