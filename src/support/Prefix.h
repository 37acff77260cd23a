#pragma once

#include <filesystem>

namespace crosslane {

/// The installation this code runs from. Every binary of ours sits one folder below it.
const std::filesystem::path &prefixDirectory();

/// Private files: Clang's headers, the math library, the toolkit.
inline std::filesystem::path resourceDirectory() { return prefixDirectory() / "lib/crosslane"; }

/// What CUDA_PATH and HIP_PATH point at. It is off the prefix's `bin`, so no real SDK is shadowed.
inline std::filesystem::path toolkitDirectory() { return resourceDirectory() / "toolkit"; }

inline std::filesystem::path mathLibraryPath() { return resourceDirectory() / "math.bc"; }
inline std::filesystem::path imageLibraryPath() { return resourceDirectory() / "images.bc"; }
inline std::filesystem::path openClLibraryPath() {
  return resourceDirectory() / "opencl-builtins.bc";
}

} // namespace crosslane
