#pragma once

#include <map>
#include <set>

#include "formats/json_field.hpp"
#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats {

/// A GLB that Gestura wrote, opened for its clips. Throws Error if it is none.
class ClipFile {
 public:
  ClipFile(std::string_view bytes, std::string file);

  JsonField root() const { return {json_, file_, JsonField::Wording::Sentence}; }

  std::size_t size() const { return binary_.size(); }

  /// What the buffer view with that index holds.
  std::string_view viewAt(const JsonField& index) const;

 private:
  std::string file_;
  Json json_;
  std::string binary_;
};

/// One GLB of a model with many clips. Their keys are copied as they were written.
class ClipLibrary {
 public:
  /// The `model` outlives it. With `ownClips`, those that it came with follow the others.
  ClipLibrary(const Model& model, bool animationOnly, bool ownClips);

  /// Adds the clip of that name, with `audio` as its sound's file unless that is empty. Throws Error, and
  /// adds no clip, if there is none or if it was made for another model.
  void add(const ClipFile& file, const std::string& name, const std::string& audio = "");

  /// Once, after at least one clip.
  void write(const Sink& sink);

 private:
  using Channel = std::pair<int, std::string>;  ///< A node of the document, and a path.

  struct Entry {
    Json animation;
    std::set<Channel> channels;
  };

  Channel checkedChannel(const JsonField& root, const JsonField& target);
  int copyAccessor(const ClipFile& file, const JsonField& index, std::map<int, int>& copies);
  std::vector<float> restOf(const Channel& channel);
  void holdAtRest(const std::set<Channel>& channels, Entry& entry);
  void addOwnClips();

  /// Gives all the sparse accessors one view to start from. Godot 3.2 would read the file's first in its
  /// place.
  void addZeros();

  const Model& model_;
  bool rebakesOwnClips_;
  gltf::StaticScene scene_;
  std::map<int, int> skeletonNodes_;  ///< By the document's.
  std::map<Channel, int> restAccessors_;
  std::map<int, std::size_t> sparseCounts_;  ///< By accessor.
  std::vector<Entry> entries_;
};

}  // namespace gestura::impl::inline formats
