#pragma once

#include "device/tensix/core/Risc.h"

#include <crosslane/tt/dataflow_calls.h>
#include <sstream>

namespace crosslane::tensix {

/// Gathers one RISC's DPRINT into lines.
class Printer {
public:
  /// Null unless the settings choose the RISC. Throws InvalidSetting.
  static std::unique_ptr<Printer> create(const Risc &risc);
  /// If nothing is shown for want of a setting, says so, once in a process.
  static void explainSilence();

  Printer(std::string prefix, std::string path)
      : prefix(std::move(prefix)), path(std::move(path)) {}
  Printer(const Printer &) = delete;
  Printer &operator=(const Printer &) = delete;
  ~Printer();

  void print(PrintedValue value);
  /// Throws fmt::format_error.
  void format(const char *format, std::span<const PrintedValue> values);
  void printTile(tt::DataFormat format, std::span<const std::byte> tile, TileRange range,
                 bool endsRows, bool untilizes);

private:
  void writeLines();

  const std::string prefix;
  /// Empty for the standard output.
  const std::string path;
  std::ostringstream stream{std::ios::ate};
};

} // namespace crosslane::tensix
