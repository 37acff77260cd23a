// What the drivers say of themselves. Build systems parse it, so its shape is the vendors'.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

constexpr std::string_view hipRelease = "6.3";

void printVersion(Personality personality);

void printHelp(Personality personality);

/// The first lines of `-v`, from which CMake learns where the toolkit is.
void printSettings();

/// A line of `-v` for each source.
void printCompileSteps(const BuildPlan &plan);

void printStep(const Words &command);

} // namespace crosslane::cli
