// The environment variables that the runtime reads; docs/runtime.md describes them. An empty
// variable counts as unset, and a bad value throws InvalidSetting.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace crosslane::settings {

constexpr const char *checkVariable = "CROSSLANE_CHECK";

std::optional<std::string_view> device();
std::optional<uint32_t> threads();
std::optional<uint32_t> width();
std::optional<std::string_view> instructionSet();
/// The `__CUDA_ARCH__` that takes the place of any that a build asks for, as in 610.
std::optional<uint32_t> cudaArch();
bool allowsFallback();
bool dumpsCompilation();
bool isDebugged();
/// The folder that the debugger shares with the program.
std::optional<std::string_view> debugFolder();
/// Where findings go, if the process is checked.
std::optional<std::string_view> checkFolder();
/// Where the timeline goes, if the process is profiled.
std::optional<std::string_view> profileFolder();
/// As JSON, if its kernels are also counted.
std::optional<std::string_view> countSettings();
/// Whether `perf` is to see kernels' names and lines.
bool servesPerf();
bool checksNonFiniteResults();
std::optional<uint32_t> deadlockSeconds();

} // namespace crosslane::settings
