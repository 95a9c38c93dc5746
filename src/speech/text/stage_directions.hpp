#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline speech {

/// A stretch of a sentence in asterisks or parentheses, which may be spoken or may tell what the speaker
/// does.
struct Aside {
  enum class Marks : std::uint8_t { Emphasis, Strong, Parentheses };

  Marks marks = Marks::Emphasis;
  std::string_view before;  ///< What is spoken of its sentence so far.
  std::string_view text;
  std::string_view after;  ///< The rest of the sentence, as it is written.
  bool isInItem = false;   ///< Or in a heading.
};

/// Tells "*smiles*" from "*very*", and gives the tags that perform it, or an emoji.
class StageDirections {
 public:
  /// What a word or a phrase is known as. It may have several.
  enum Role : std::uint8_t {
    Action = 1,      ///< It opens a direction that stands apart from the speech.
    Reaction = 2,    ///< The same, and within a sentence too: "laughs".
    Skipped = 4,     ///< "her" and "slowly", which do not change what is done.
    Determiner = 8,  ///< It makes a verb of the word before, as in "Polishes a glass".
    Leading = 16,    ///< The sentence runs on from it, as in "she *smiles* a lot".
    Speech = 32,     ///< What starts with it is spoken: "*not at all*".
  };

  /// `tags` are lexemes, with spaces between them.
  void add(std::string_view phrase, Role role, std::string_view tags = "");
  void addEmoji(std::string_view emoji, std::string_view tags);

  /// Nothing if it is to be spoken, and no tags if it is a direction that cannot be performed.
  std::optional<std::string> tagsOf(const Aside& aside) const;

  /// Of an emoji or an emoticon. Empty if it has none.
  std::string_view tagsOfEmoji(std::string_view emoji) const;

 private:
  struct Entry {
    std::uint8_t roles = 0;
    std::string tags;
  };

  const Entry& find(const std::string& key) const;

  /// The longest action or reaction that starts at `keys[first]`, and its number of words.
  std::pair<const Entry*, std::size_t> phraseAt(const std::vector<std::string>& keys,
                                                std::size_t first) const;

  std::map<std::string, Entry> entries_;
};

/// A picture, or one of the characters that join and tint pictures.
bool isEmoji(char32_t code);

}  // namespace gestura::impl::inline speech
