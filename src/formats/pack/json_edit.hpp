#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"

namespace gestura::impl::inline formats {

/// Changes the lists at the top level of a JSON object within its text, so that comments, layout and line
/// ends stay as their author left them.
class JsonListEditor {
 public:
  /// `text` must be an object that parseJson accepts.
  explicit JsonListEditor(std::string text);

  /// Makes the list if there is none.
  void append(const std::string& list, const Json& object);
  void remove(const std::string& list, std::size_t index);

  /// Gives one object of a list the members of `members`, and leaves it its others.
  void update(const std::string& list, std::size_t index, const Json& members);

  const std::string& text() const { return text_; }

 private:
  /// An item or a member, as offsets into the text.
  struct Part {
    std::size_t begin;
    std::size_t value;
    std::size_t end;
  };

  std::size_t skipBlank(std::size_t at) const;
  std::size_t skipValue(std::size_t at) const;
  std::size_t root() const;
  std::vector<Part> partsOf(std::size_t container) const;
  std::optional<Part> member(std::size_t object, const std::string& key) const;
  std::size_t lineStart(std::size_t at) const;
  std::string indentAt(std::size_t at) const;
  void add(std::size_t container, std::string_view lines);

  std::string text_;
  std::string newline_;
};

}  // namespace gestura::impl::inline formats
