// The contract between PTX and the device that launches it.
//
// An entry has its kernel's parameters, with a LocalPointer as its offset. If it takesGeometry, a
// Geometry follows them.
#pragma once

#include "compiler/PtxJobs.h"
#include "ir/Signature.h"

#include <cctype>

namespace crosslane::ptx {

constexpr uint32_t oldestCapability = 70;
/// The driver for CUDA 12.1 is the first to read PTX 8.1, and so parameters of over 4 KiB.
constexpr int oldestDriver = 12010;
constexpr uint32_t warpSize = 32;

/// The hardware knows no offset and no partial block, and its grids are narrow. So a launch is cut
/// into pieces of equal blocks, and each is told its place.
struct Geometry {
  std::array<uint64_t, 3> offset;
  std::array<uint64_t, 3> globalSize;
  /// The global index of the piece's first thread.
  std::array<uint64_t, 3> firstThread;
  std::array<uint32_t, 3> firstBlock;
  std::array<uint32_t, 3> gridSize;
  std::array<uint32_t, 3> fullBlockSize;
  uint32_t dimensions;
};

/// Whether its API has such launches.
inline bool hasFreeGeometry(const UnitSignature &unit) {
  return unit.dialect == "opencl" || unit.dialect == "metal";
}

inline bool takesGeometry(const UnitSignature &unit, const PtxVariant &variant) {
  return hasFreeGeometry(unit) && variant.plainDimensions == 0;
}

/// The hardware limits static shared memory to 48 KiB. A kernel with more keeps it at the start of
/// the dynamic part, and a launch adds these bytes to that.
inline uint32_t spilledSharedBytes(const KernelSignature &kernel) {
  constexpr uint32_t limit = 48 << 10;
  constexpr uint32_t padding = 1024;
  return kernel.staticSharedBytes <= limit ? 0
                                           : ((kernel.staticSharedBytes / padding) + 2) * padding;
}

/// The name of a kernel or a variable in PTX, which allows few characters.
inline std::string symbolOf(std::string_view name) {
  std::string symbol;
  for (const unsigned char letter : name) {
    const bool isAllowed =
        std::isalpha(letter) || letter == '_' || (std::isdigit(letter) && !symbol.empty());
    if (isAllowed && letter < 128 && name != "_")
      symbol += static_cast<char>(letter);
    else
      symbol += "$" + std::to_string(letter) + "$";
  }
  return symbol;
}

} // namespace crosslane::ptx
