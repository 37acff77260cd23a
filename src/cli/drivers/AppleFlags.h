#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// A host compiler's command line from a Mac, less what only a Mac understands.
struct PortableFlags {
  Words words;
  /// It had `-framework Metal` or `-framework Foundation`.
  bool linksMetal = false;
};

/// Warns of each framework that Crosslane has nothing for. Throws Failure.
PortableFlags removeAppleFlags(const Words &arguments);

} // namespace crosslane::cli
