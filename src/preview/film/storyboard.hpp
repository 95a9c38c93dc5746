#pragma once

#include <functional>

#include "preview/film/film_set.hpp"

namespace gestura::impl::inline preview {

struct StoryPanel {
  Seconds time = 0;
  std::string heading;
  std::string text;  ///< Up to two rows, with a line feed between.
};

/// A PNG file with the wide shot at each panel's time. Of very many, it shows an even selection and says so.
std::string storyboardPng(const FilmSet& set, const std::string& title, std::span<const StoryPanel> panels,
                          const std::function<void(double done)>& onProgress);

}  // namespace gestura::impl::inline preview
