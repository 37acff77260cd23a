#pragma once

#include "device/tensix/compute/Dst.h"

#include <crosslane/tt/compute_calls.h>

namespace crosslane::tensix {

struct Site;

/// The SFPU, which works within DST.
class VectorUnit {
public:
  explicit VectorUnit(Dst &dst) : dst(dst) {}

  void init(Risc &risc, engine::SfpuFunction function);
  void run(Risc &risc, const engine::SfpuCall &call);

  /// For SFPI. A vector is the even or the odd columns of four rows of a face.
  void load(Risc &risc, uint32_t vector, uint32_t *lanes);
  void store(Risc &risc, uint32_t vector, const uint32_t *lanes, const uint32_t *mask,
             bool areFloats);

private:
  uint32_t *firstLane(Risc &risc, uint32_t vector);
  void reportStale(Risc &risc, engine::SfpuFunction wanted) const;

  Dst &dst;
  /// The last function whose init loaded constants, and where.
  engine::SfpuFunction prepared{};
  const Site *site = nullptr;
};

} // namespace crosslane::tensix
