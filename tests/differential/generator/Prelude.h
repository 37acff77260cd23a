#pragma once

#include "differential/generator/Setup.h"
#include "differential/generator/Syntax.h"

namespace crosslane::differential {

/// The types and small functions that generated code may use.
Node prelude(const Setup &setup);

} // namespace crosslane::differential
