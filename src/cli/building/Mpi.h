#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// Whether the compiler is MPI's wrapper of one, such as mpicxx.
bool isMpiWrapper(const std::string &compiler);

/// The flags with which it would find MPI's headers.
Words mpiIncludeFlags(const std::string &wrapper);

} // namespace crosslane::cli
