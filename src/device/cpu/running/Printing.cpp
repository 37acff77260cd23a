#include "device/cpu/running/Printing.h"

#include "device/cpu/memory/Mapping.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace crosslane::cpu {
namespace {

/// Caps widths and precisions, so that one stray argument cannot ask for gigabytes.
constexpr int widestField = 1 << 20;

class PackedArguments {
public:
  explicit PackedArguments(const std::byte *bytes) : bytes(bytes) {}

  template <typename Value> Value next() {
    Value value;
    offset = roundUp(offset, sizeof value);
    std::memcpy(static_cast<void *>(&value), bytes + offset, sizeof value);
    offset += sizeof value;
    ++used;
    return value;
  }

  [[nodiscard]] int count() const { return used; }

private:
  const std::byte *bytes;
  size_t offset = 0;
  int used = 0;
};

/// One `%...` of a format.
struct Conversion {
  std::string_view flags;
  int width = 0;
  /// Negative when there is none.
  int precision = -1;
  std::string_view length;
  char letter = '\0';
};

std::string_view takeAny(const char *&format, const char *characters) {
  const std::string_view taken(format, std::strspn(format, characters));
  format += taken.size();
  return taken;
}

int takeNumber(const char *&format, PackedArguments &arguments) {
  if (*format == '*') {
    ++format;
    return std::clamp(arguments.next<int>(), -widestField, widestField);
  }
  int number = 0;
  for (const char digit : takeAny(format, "0123456789"))
    number = std::min((number * 10) + (digit - '0'), widestField);
  return number;
}

/// `format` points just past the percent sign.
Conversion takeConversion(const char *&format, PackedArguments &arguments) {
  Conversion conversion;
  conversion.flags = takeAny(format, "-+ #0'");
  conversion.width = takeNumber(format, arguments);
  if (*format == '.')
    conversion.precision = takeNumber(++format, arguments);
  conversion.length = takeAny(format, "hlLqjzt");
  if (*format != '\0')
    conversion.letter = *format++;
  return conversion;
}

/// Has the C library print one value, of the type that `length` and the letter name.
void appendValue(std::string &text, const Conversion &conversion, std::string_view length,
                 auto value) {
  const std::string pattern =
      "%" + std::string(conversion.flags) + "*.*" + std::string(length) + conversion.letter;
  const size_t start = text.size();
  const auto print = [&](size_t room) -> size_t {
    text.resize(start + room);
    return std::max(0, std::snprintf(text.data() + start, room + 1, pattern.c_str(),
                                     conversion.width, conversion.precision, value));
  };
  constexpr size_t usualRoom = 64;
  const size_t needed = print(usualRoom);
  if (needed > usualRoom)
    print(needed);
  text.resize(start + needed);
}

void appendInteger(std::string &text, const Conversion &conversion, PackedArguments &arguments) {
  if (conversion.length.empty() || conversion.length == "h" || conversion.length == "hh")
    appendValue(text, conversion, conversion.length, arguments.next<int>());
  else
    appendValue(text, conversion, "ll", arguments.next<long long>());
}

void appendString(std::string &text, Conversion conversion, const char *string) {
  if (!string)
    string = "(null)";
  const size_t most = conversion.precision < 0 ? INT32_MAX : conversion.precision;
  conversion.precision = static_cast<int>(strnlen(string, most));
  appendValue(text, conversion, "", string);
}

/// False if the letter is no conversion.
bool appendConversion(std::string &text, const Conversion &conversion, PackedArguments &arguments) {
  const auto isOneOf = [&](std::string_view letters) {
    return letters.find(conversion.letter) != std::string_view::npos;
  };
  if (isOneOf("diouxX"))
    appendInteger(text, conversion, arguments);
  else if (isOneOf("fFeEgGaA"))
    appendValue(text, conversion, "", arguments.next<double>());
  else if (isOneOf("c"))
    appendValue(text, conversion, "", arguments.next<int>());
  else if (isOneOf("s"))
    appendString(text, conversion, arguments.next<const char *>());
  else if (isOneOf("p"))
    appendValue(text, conversion, "", arguments.next<const void *>());
  else if (isOneOf("n"))
    arguments.next<const void *>();
  else
    return false;
  return true;
}

} // namespace

int formatPacked(std::string &text, const char *format, const std::byte *arguments) {
  PackedArguments packed(arguments);
  while (*format != '\0') {
    const char *start = format++;
    if (*start == '%' && *format == '%')
      text += *format++;
    else if (*start != '%' || !arguments ||
             !appendConversion(text, takeConversion(format, packed), packed))
      text.append(start, format);
  }
  return packed.count();
}

void PrintBuffer::append(std::string_view more) {
  const std::scoped_lock lock(mutex);
  text += more;
  hasText = true;
  if (text.size() > capacity)
    write();
}

void PrintBuffer::flush() {
  if (!hasText)
    return;
  const std::scoped_lock lock(mutex);
  write();
}

void PrintBuffer::write() {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  text.clear();
  hasText = false;
}

} // namespace crosslane::cpu
