#include "device/tensix/compute/Sources.h"

#include "device/tensix/compute/Partners.h"

namespace crosslane::tensix {

Operands &Sources::beginFilling(Risc &unpack) {
  waitFor(
      unpack, Processor::Math, [&] { return filled - read < banks.size(); },
      "for MATH to use the tiles that are unpacked");
  return banks[filled % banks.size()];
}

void Sources::endFilling(Risc &unpack) {
  banks[filled++ % banks.size()].stamp = unpack.release();
  unpack.core.hasProgressed = true;
}

Operands &Sources::beginReading(Risc &math) {
  waitFor(math, Processor::Unpack, [&] { return filled > read; }, "for UNPACK to unpack a tile");
  Operands &operands = banks[read % banks.size()];
  math.acquire(operands.stamp);
  return operands;
}

void Sources::endReading(Risc &math) {
  ++read;
  math.core.hasProgressed = true;
}

} // namespace crosslane::tensix
