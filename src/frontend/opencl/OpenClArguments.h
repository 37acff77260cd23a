#pragma once

#include "frontend/opencl/BuildOptions.h"

#include <filesystem>

namespace crosslane {

/// Where the headers that come with Clang are.
std::filesystem::path clangHeaderDirectory();

/// For `clang -cc1`. With `hasHeaders`, the folder of embedded files is searched first.
Arguments openClArguments(const BuildOptions &options, bool hasHeaders);

} // namespace crosslane
