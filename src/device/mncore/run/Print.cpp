#include "device/mncore/run/DebugAccess.h"
#include "device/mncore/run/Output.h"

#include <cstdio>

namespace crosslane::mncore {
namespace {

std::string formatted(const std::string &conversion, auto value) {
  std::string text(std::snprintf(nullptr, 0, conversion.c_str(), value), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

/// The value is at the high end of `bits`.
std::string formatted(const PrintedPiece &piece, LongWord bits, unsigned width) {
  const char letter = piece.conversion.back();
  const unsigned long long value = bits >> (64 - width);
  if (letter == 'c')
    return formatted(piece.conversion, static_cast<int>(value & 0xff));
  if (std::string_view("diuoxX").find(letter) == std::string_view::npos) {
    const Precision precision = width == 64   ? Precision::Double
                                : width == 32 ? Precision::Single
                                              : Precision::Half;
    return formatted(piece.conversion, valueOf(precision, value));
  }
  const std::string conversion =
      std::string(piece.conversion).insert(piece.conversion.size() - 1, "ll");
  return letter == 'd' || letter == 'i'
             ? formatted(conversion, static_cast<long long>(bits) >> (64 - width))
             : formatted(conversion, value);
}

} // namespace

void print(const Print &print, const Machine &machine, const TextSink &sink) {
  for (const unsigned pe : speakersOf(print, machine)) {
    std::string text;
    for (const PrintedPiece &piece : print.pieces) {
      text += piece.text;
      if (piece.conversion.empty())
        continue;
      const DebugRange range = rangeOf(print, piece.operand);
      const DebugItem item{range, pe, 0};
      text += formatted(piece, joined(item.peek(machine, 0), item.peek(machine, range.words - 1)),
                        piece.bits);
    }
    sink(text);
  }
}

} // namespace crosslane::mncore
