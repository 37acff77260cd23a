// What the parts of the assembler share.
#pragma once

#include "device/mncore/vsm/Cursor.h"
#include "device/mncore/vsm/Program.h"

#include <map>

namespace crosslane::mncore {

/// What `mask` has set for the steps that follow.
struct StandingMask {
  Mask mask;
  /// A bit for each Store.
  unsigned stores = 0;
};

/// What a statement's `#@` comment says.
struct Annotation {
  /// For the operands that are yet to be read, from the last to the first.
  std::vector<std::optional<uint32_t>> regions;
  std::optional<ScalarArgument> scalar;
  std::optional<Place> place;
};

struct Context {
  Program program;
  bool allowsFlatAddresses = true;
  StandingMask standingMask;
  Annotation annotation;
  std::map<std::string, uint32_t, std::less<>> regionsById;
  std::map<std::string, uint32_t, std::less<>> filesByName;
};

} // namespace crosslane::mncore
