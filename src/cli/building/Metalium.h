// What a host of Tenstorrent's TT-Metalium needs to be built.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// Whether only Metalium has a header of that name.
bool isMetaliumHeader(std::string_view name);

/// Whether a folder of that content, in a tree or an install of tt-metal, would hide our headers.
bool holdsMetaliumHeaders(const Path &folder);

/// Gives every C++ source of the plan the API, since they may share its types.
void addMetalium(BuildPlan &plan);

/// For the linker.
Words metaliumLibraries();

} // namespace crosslane::cli
