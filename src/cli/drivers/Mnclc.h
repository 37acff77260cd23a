#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// The MNCL compiler, with the vendor's command line. Throws Failure.
int runMnclc(Words arguments);

} // namespace crosslane::cli
