#pragma once

#include <crosslane/tt/compute_calls.h>

namespace crosslane::tensix {

class Risc;
struct Site;

/// What the last init prepared the matrix unit for. A card does that, whatever is called. We do
/// what is called, and report where the two differ.
class MathSetup {
public:
  void init(Risc &risc, engine::Mode newMode, uint32_t newOptions);
  void uninitLayout() { layoutSite = nullptr; }

  /// The init's options, if it was the right one.
  uint32_t optionsFor(Risc &risc, engine::Mode wanted) const;

private:
  void reportMode(Risc &risc, engine::Mode wanted) const;
  void reportLayout(Risc &risc) const;

  engine::Mode mode;
  uint32_t options = 0;
  const Site *site = nullptr;
  /// A tilize or an untilize, whose init lasts until its uninit.
  engine::Operation layout = engine::Operation::None;
  const Site *layoutSite = nullptr;
};

} // namespace crosslane::tensix
