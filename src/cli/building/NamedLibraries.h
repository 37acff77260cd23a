// A Metal host opens its shaders as a library file, by a name that is written in its source.
#pragma once

#include "cli/building/BuildRequest.h"

#include <map>

namespace crosslane::cli {

/// Where a file that the host names is written. Never outside the folder, and in no new one: a host
/// often prefixes a folder as it runs.
Path placeIn(const Path &folder, const Path &named);

/// For each library that must be made, by the path that the host gives, its shader files.
///
/// A host that opens one library gets all the shaders in it. Otherwise a shader goes to the library
/// of its own name, or else to the default one, or else to the only one that is left. Throws
/// Failure if that does not decide. A host that shows no name gets its first shader's, unless it
/// compiles the sources itself.
std::map<Path, Words> assignShaders(const Words &shaderFiles, const MetalUse &host);

/// Builds those libraries into the folder, and gives every file that was read. Throws Failure
/// sooner than replace a file that is no library of ours.
Words provideLibraries(const BuildRequest &request, const MetalUse &host, const Path &folder);

} // namespace crosslane::cli
