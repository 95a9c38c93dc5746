#pragma once

#include "formats/model/gltf/write/keys/key_track.hpp"

// Each adds an accessor to the document, and gives its index.
namespace gestura::impl::inline formats::gltf {

/// As floats, or as normalised integers if the track `isShort`.
int addValues(Document& document, KeyTrack track);

/// Floats, without their zeros if that is smaller. Godot 3.2 would take normalised integers for whole
/// numbers.
int addSparseWeights(Document& document, KeyTrack track);

}  // namespace gestura::impl::inline formats::gltf
