#pragma once

#include "device/tensix/check/History.h"
#include "device/tensix/core/Places.h"

namespace crosslane::tensix {

/// One RISC's part in finding races.
class RiscCheck {
public:
  explicit RiscCheck(Risc &risc);

  /// By the RISC itself, to its core's L1.
  /// `traits` has those of AccessTrait.
  void touch(std::span<const std::byte> bytes, uint32_t traits);
  /// By one of its transfers.
  void add(const Place &place, const Access &access, const Clock &known);

  /// What it knows now. What it does next comes later.
  Stamp release();

  Clock clock;

private:
  void reportRace(const Place &place, const Access &access, const Access &earlier) const;

  Risc &risc;
  const uint32_t actor;
};

} // namespace crosslane::tensix
