#pragma once

#include "formats/model/gltf/source.hpp"

namespace gestura::impl::inline formats::gltf {

/// The file without its animations, and without the accessors, views and bytes that only they used.
GltfSource withoutClips(const GltfSource& source);

}  // namespace gestura::impl::inline formats::gltf
