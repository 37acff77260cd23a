#pragma once

#include "backend/mncore/Graph.h"

namespace crosslane::mncl {

/// The kernel as VSM that meets every rule of the assembler. Throws Rejection.
std::string generateVsm(const Graph &graph, const std::vector<std::string> &argumentNames);

} // namespace crosslane::mncl
