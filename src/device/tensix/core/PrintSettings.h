#pragma once

#include "device/tensix/Kernel.h"

#include <bitset>

namespace crosslane::tensix {

/// What the variables TT_METAL_DPRINT_* say.
struct PrintSettings {
  /// Throws InvalidSetting.
  static PrintSettings read();

  [[nodiscard]] bool shows(uint32_t chip, Coordinate core, Processor processor) const;

  /// Whether any cores are named.
  bool isOn = false;
  /// Each with both corners.
  std::vector<std::pair<Coordinate, Coordinate>> cores;
  /// Empty for all.
  std::vector<uint32_t> chips;
  std::bitset<processorCount> processors;
  std::string file;
  bool hasFileForEachRisc = false;
  bool hasPrefix = true;
};

/// As those variables and the prefix spell it: "BR", "TR1".
std::string_view shortNameOf(Processor processor);

} // namespace crosslane::tensix
