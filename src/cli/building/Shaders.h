// Metal shaders, and the libraries (.air and .metallib) that they become.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// Whether the contents are those of a library or an object that Apple's tools made.
bool isBuiltByApple(std::string_view contents);

/// Throws Failure unless the contents are an intact library of ours. Messages call it `name`.
void requireShaderLibrary(const std::string &name, std::string_view contents);

/// The job for one source, with the request's flags. Throws Failure if it cannot be read.
MetalSourceJob shaderJob(const BuildRequest &request, const std::string &file);

/// Prints the diagnostics. Throws Failure if the source has errors.
SourceBuild compileShader(const MetalSourceJob &job);

/// One library of all the units, with all their dependencies. Throws Failure.
SourceBuild linkShaders(const std::vector<SourceBuild> &units);

/// One library of sources and built libraries. What has not changed comes from the cache.
SourceBuild buildShaderLibrary(const BuildRequest &request, const Words &files);

} // namespace crosslane::cli
