// How one TRISC waits for another.
#pragma once

#include "device/tensix/core/Core.h"

#include <algorithm>

namespace crosslane::tensix {

inline bool hasExited(const Core &core, Processor processor) {
  return std::ranges::any_of(core.riscs, [&](const auto &risc) {
    return risc->processor == processor && risc->state == Risc::State::Exited;
  });
}

/// Ends when `isOver()` holds, or never will. While the partner lives, it is the one to blame.
void waitWhileAlive(Risc &risc, Processor partner, const auto &isOver, const char *words) {
  risc.waitUntil([&] { return isOver() || hasExited(risc.core, partner); },
                 [&] { return std::string(words); }, /*isSecondary=*/true);
}

void waitFor(Risc &risc, Processor partner, const auto &isOver, const char *words) {
  waitWhileAlive(risc, partner, isOver, words);
  risc.waitUntil(isOver, [&] { return std::string(words) + ", but it has exited"; });
}

} // namespace crosslane::tensix
