#pragma once

#include "bake/job.hpp"
#include "behavior/utterance.hpp"
#include "formats/wire.hpp"

/// Orders and answers as bytes. An order begins with its sender's engineDigest, so both ends agree on the
/// rest. An answer begins with a Reply.
namespace gestura::impl {

enum class Request : std::uint8_t { Bake, Speak };
enum class Reply : std::uint8_t { Failed, Done, Lacking };

/// A job as it travels.
struct Order {
  struct Attachment {
    InputName name;
    std::uint64_t digest = 0;
    std::vector<std::pair<std::string, std::string>> files;  ///< Paths and bytes. None, if it was left out.
  };

  Options cells;
  std::vector<Attachment> attachments;
};

void carry(auto& wire, MaybeConst<OptionId> auto& option) { wire(option.index); }
void carry(auto& wire, MaybeConst<Order> auto& order) { wire(order.cells.values, order.attachments); }
void carry(auto& wire, MaybeConst<Order::Attachment> auto& attachment) {
  wire(attachment.name, attachment.digest, attachment.files);
}
void carry(auto& wire, MaybeConst<BakeResult> auto& result) {
  wire(result.files, result.messages.warnings, result.messages.sharedWarnings, result.messages.pruned);
}
void carry(auto& wire, MaybeConst<Word> auto& word) { wire(word.text, word.offset, word.start, word.end); }
void carry(auto& wire, MaybeConst<VisemeSpan> auto& span) { wire(span.viseme, span.start, span.end); }
void carry(auto& wire, MaybeConst<Accent> auto& accent) { wire(accent.time, accent.strength); }
void carry(auto& wire, MaybeConst<Phrase> auto& phrase) {
  wire(phrase.start, phrase.end, phrase.accents, phrase.opensSentence, phrase.endsSentence, phrase.isQuestion,
       phrase.isHeard, phrase.key);
}

}  // namespace gestura::impl
