#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

enum class Linked : uint8_t { Executable, SharedLibrary, Object, Archive };

/// One word, commas and all, that the compiler driver hands to the linker.
inline std::string forLinker(const std::string &word) { return "--for-linker=" + word; }

/// The named C++ compiler driver, the one in the named folder, or with no name the system's.
/// Throws Failure.
Path findLinker(const std::string &named);

/// The tool and its arguments. Empty words stand for the plan's objects, as they do in the plan.
Words linkCommand(const BuildPlan &plan, Linked kind, const std::string &output);

/// Links the objects of the plan's jobs. Throws Failure after printing what the tool said.
void link(const BuildPlan &plan, const std::vector<SourceBuild> &objects, Linked kind,
          const std::string &output);

} // namespace crosslane::cli
