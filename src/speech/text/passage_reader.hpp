#pragma once

#include "speech/text/sentences.hpp"
#include "speech/text/text_writer.hpp"

namespace gestura::impl::inline speech {

struct ReadingOptions {
  std::vector<std::string> passed;  ///< The tags of a speech service.
  Location start;
  WarningHandler warnings;
  const StageDirections* directions = nullptr;  ///< Without them, asides are spoken and emoji do nothing.
};

/// What one passage leaves for the next.
struct Reading {
  TextWriter writer;
  std::size_t tags = 0;
  unsigned lastItem = 0;
  bool opensBlock = true;  ///< Nothing of the block has been written.
  bool isInItem = false;   ///< Or in a heading.
  bool isInRow = false;
};

/// Writes what is to be spoken of a passage of prose, with its tags.
void readPassage(const TextPassage& passage, const ReadingOptions& options, Reading& reading);

}  // namespace gestura::impl::inline speech
