#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.hpp"

namespace gestura::impl::inline formats {

inline constexpr std::string_view kBmlNamespace = "http://www.bml-initiative.org/bml/bml-1.0";
inline constexpr std::string_view kOwnNamespace = "urn:gestura:bml:1";
inline constexpr std::string_view kAsapNamespace = "http://www.asap-project.org/bmla";

/// A name without its namespace prefix, in lower case and without "_" and "-": the form in which dialects
/// agree.
std::string plainName(std::string_view name);
bool samePlainName(std::string_view a, std::string_view b);

/// An element or a run of text: the form in which a script's XML and its JSON agree.
struct Markup {
  struct Attribute {
    /// How JSON writes it. A list has commas between its items.
    enum class Type : std::uint8_t { Text, Literal, List };

    std::string name;
    std::string value;
    Type type = Type::Text;
    int line = 0;  ///< 0: its element's.
  };

  std::string name;  ///< Empty for text.
  std::vector<Attribute> attributes;
  std::vector<Markup> children;
  std::string text;
  Location where;

  bool is(std::string_view plain) const { return samePlainName(name, plain); }

  /// These leave out an empty value.
  Markup& set(std::string_view attribute, std::string_view value,
              Attribute::Type type = Attribute::Type::Text);
  Markup& set(std::string_view attribute, const std::vector<std::string>& items);

  /// To the microsecond.
  Markup& set(std::string_view attribute, double number);

  Markup& add(std::string_view child) { return children.emplace_back(Markup{std::string(child)}); }
};

/// Reads an element's attributes by their plain names, and knows those that were not read. The names that it
/// is asked for outlive it. It throws Error for a value of another kind, or beyond the limits.
class Attributes {
 public:
  explicit Attributes(const Markup& element);

  const Location& where() const { return element_.where; }

  /// Of the attribute that `text` would give; else of the element.
  Location where(std::string_view names) const;

  /// The first of the space-separated `names` that is present, trimmed; else empty.
  std::string text(std::string_view names);
  std::string_view longText(std::string_view names);
  std::vector<std::string> list(std::string_view names);
  std::optional<double> seconds(std::string_view names);
  std::optional<double> number(std::string_view names, double low, double high);
  bool flag(std::string_view names);

  /// A place and a message for each. Attributes of foreign namespaces are left to their owners.
  std::vector<std::pair<Location, std::string>> unread() const;

 private:
  Location whereIs(const Markup::Attribute& attribute) const;

  const Markup& element_;
  std::vector<std::string_view> asked_;
  std::bitset<kAttributeLimit.most> read_;
};

}  // namespace gestura::impl::inline formats
