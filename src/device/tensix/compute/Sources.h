#pragma once

#include "device/tensix/check/Stamp.h"
#include "device/tensix/compute/Formats.h"

namespace crosslane::tensix {

class Risc;

/// What UNPACK hands to MATH for one operation.
struct Operands {
  Tile a;
  Tile b;
  /// Of A, or of B if there is no A.
  const Format *format;
  Stamp stamp;
};

/// The registers SrcA and SrcB. UNPACK fills one bank while MATH reads the other.
class Sources {
public:
  Operands &beginFilling(Risc &unpack);
  void endFilling(Risc &unpack);
  Operands &beginReading(Risc &math);
  void endReading(Risc &math);

private:
  std::array<Operands, 2> banks;
  uint64_t filled = 0;
  uint64_t read = 0;
};

} // namespace crosslane::tensix
