#include "device/tensix/core/Core.h"
#include "device/tensix/core/Printer.h"

#include <cstdarg>

namespace crosslane::tensix {
namespace {

/// Kernels may also make a DebugPrinter themselves.
Printer *printerOf(const Risc &risc) {
  if (!risc.printer)
    Printer::explainSilence();
  return risc.printer.get();
}

} // namespace

extern "C" {

bool crosslane_tt_prints() { return printerOf(Risc::current()) != nullptr; }

void crosslane_tt_print(PrintedValue value) {
  if (Printer *printer = printerOf(Risc::current()))
    printer->print(value);
}

void crosslane_tt_print_format(const char *format, const PrintedValue *values, uint32_t count) {
  Risc &risc = Risc::current();
  std::string problem;
  try {
    if (Printer *printer = printerOf(risc))
      printer->format(format, {values, count});
    return;
  } catch (const fmt::format_error &error) {
    problem = error.what();
  }
  risc.fail({findings::kind::apiMisuse,
             fmt::format("DPRINT cannot use the format {:?}: {}", format, problem)});
}

void crosslane_tt_print_tile(uint32_t index, uint32_t tile, TileRange range, bool isAtBack,
                             bool endsRows, bool untilizes) {
  Risc &risc = Risc::current();
  const CircularBuffer &buffer = risc.core.buffer(risc, index);
  const uint32_t bytes = tt::tile_size(buffer.format);
  const uint32_t address =
      buffer.addressFor(risc, isAtBack ? buffer.back : buffer.front) + (tile * bytes);
  if (Printer *printer = printerOf(risc))
    printer->printTile(buffer.format, risc.readL1(address, bytes), range, endsRows, untilizes);
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
int crosslane_tt_printf(const char *format, ...) {
  va_list values;
  va_start(values, format);
  const int written = std::vprintf(format, values);
  va_end(values);
  return written;
}
}

} // namespace crosslane::tensix
