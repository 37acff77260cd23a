#include "device/mncore/vsm/Cursor.h"

#include <algorithm>
#include <charconv>

namespace crosslane::mncore {
namespace {

constexpr std::string_view blanks = " \t\r\v\f";

} // namespace

std::string excerptOf(std::string_view text, size_t limit) {
  std::string excerpt(text.substr(0, limit));
  for (char &character : excerpt)
    if (character < ' ' || character > '~')
      character = character == '\t' ? ' ' : '?';
  return text.size() > limit ? excerpt + "..." : excerpt;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

size_t findUnquoted(std::string_view text, std::string_view characters) {
  bool isQuoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"')
      isQuoted = !isQuoted;
    else if (isQuoted)
      i += text[i] == '\\';
    else if (std::ranges::find(characters, text[i]) != characters.end())
      return i;
  }
  return std::string_view::npos;
}

bool Cursor::seesDigit() const { return !isAtEnd() && remaining[0] >= '0' && remaining[0] <= '9'; }

bool Cursor::take(std::string_view text) {
  const bool isThere = sees(text);
  if (isThere)
    remaining.remove_prefix(text.size());
  return isThere;
}

std::optional<unsigned> Cursor::takeOneOf(std::string_view characters) {
  const size_t index = isAtEnd() ? std::string_view::npos : characters.find(remaining[0]);
  if (index == std::string_view::npos)
    return std::nullopt;
  remaining.remove_prefix(1);
  return index;
}

void Cursor::expect(std::string_view text) {
  if (!take(text))
    refuseAsNot(fmt::format("'{}'", text));
}

void Cursor::expectEnd() const {
  if (!isAtEnd())
    refuse("unexpected '{}'", excerptOf(remaining));
}

std::string_view Cursor::word() {
  skipBlanks();
  size_t end = std::min(findUnquoted(remaining, blanks), remaining.size());
  const std::string_view start = remaining.substr(0, end);
  if (const size_t open = findUnquoted(start, "["); open != std::string_view::npos) {
    const size_t close = remaining.find(']', open);
    end = std::min(remaining.find_first_of(blanks, close), remaining.size());
  }
  const std::string_view found = remaining.substr(0, end);
  remaining = trimmed(remaining.substr(end));
  return found;
}

Cursor Cursor::word(std::string_view what) {
  const Cursor found(word());
  if (found.isAtEnd())
    refuseAsNot(what);
  return found;
}

uint32_t Cursor::natural(std::string_view what, uint32_t least, uint32_t most) {
  return number(what, take("0x") ? 16 : take("0o") ? 8 : take("0b") ? 2 : 10, least, most);
}

uint32_t Cursor::decimal(std::string_view what, uint32_t least, uint32_t most) {
  return number(what, 10, least, most);
}

uint32_t Cursor::number(std::string_view what, int base, uint32_t least, uint32_t most) {
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(remaining.begin(), remaining.end(), value, base);
  if (error == std::errc::invalid_argument)
    refuseAsNot(what);
  if (error != std::errc() || value < least || value > most)
    refuse("{} must be from {} to {}", what, least, most);
  remaining = {end, remaining.end()};
  return value;
}

uint64_t Cursor::hexadecimal(std::string_view what, size_t leastDigits, size_t mostDigits) {
  const std::string_view digits = remaining.substr(0, mostDigits);
  uint64_t value = 0;
  const size_t length =
      std::from_chars(digits.begin(), digits.end(), value, 16).ptr - digits.begin();
  if (length < leastDigits)
    refuseAsNot(what);
  remaining.remove_prefix(length);
  return value;
}

uint8_t Cursor::tag() {
  constexpr std::string_view what = "a tag such as i01";
  if (!take("i"))
    refuseAsNot(what);
  return hexadecimal(what, 2, 2);
}

void Cursor::refuseAsNot(std::string_view what) const {
  if (isAtEnd())
    refuse("expected {}", what);
  refuse("expected {}, not '{}'", what, excerptOf(remaining));
}

} // namespace crosslane::mncore
