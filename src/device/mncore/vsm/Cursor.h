#pragma once

#include <cstdint>
#include <fmt/format.h>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace crosslane::mncore {

/// The assembler adds the file and the line.
struct BadStatement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments &&...arguments) {
  throw BadStatement(fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// Short, and safe to show on a terminal.
std::string excerptOf(std::string_view text, size_t limit = 40);

std::string_view trimmed(std::string_view text);

/// Like find_first_of, but it passes over strings in double quotes.
size_t findUnquoted(std::string_view text, std::string_view characters);

/// Reads a statement from left to right. What it cannot read, it refuses.
class Cursor {
public:
  explicit Cursor(std::string_view text) : remaining(text) {}

  [[nodiscard]] std::string_view rest() const { return remaining; }
  [[nodiscard]] bool isAtEnd() const { return remaining.empty(); }
  [[nodiscard]] bool sees(std::string_view text) const { return remaining.starts_with(text); }
  [[nodiscard]] bool seesDigit() const;

  bool take(std::string_view text);
  /// The index of the next character among these, if it is one.
  std::optional<unsigned> takeOneOf(std::string_view characters);
  void expect(std::string_view text);
  void expectEnd() const;

  /// Up to the next blank outside brackets and quotes. It skips blanks on both sides.
  std::string_view word();
  /// The same, where there must be one.
  Cursor word(std::string_view what);
  void skipBlanks() { remaining = trimmed(remaining); }

  /// Decimal, or with the prefix 0b, 0o or 0x. `what` names it in errors.
  uint32_t natural(std::string_view what, uint32_t least = 0, uint32_t most = UINT32_MAX);
  uint32_t decimal(std::string_view what, uint32_t least = 0, uint32_t most = UINT32_MAX);
  uint64_t hexadecimal(std::string_view what, size_t leastDigits, size_t mostDigits);
  /// `i` and two hexadecimal digits.
  uint8_t tag();

  [[noreturn]] void refuseAsNot(std::string_view what) const;

private:
  uint32_t number(std::string_view what, int base, uint32_t least, uint32_t most);

  std::string_view remaining;
};

} // namespace crosslane::mncore
