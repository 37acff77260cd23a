#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace crosslane {

enum class Language : uint8_t { C, Cxx, Cuda, Hip };

enum class SourceOutput : uint8_t {
  /// A host object; for CUDA and HIP it embeds and registers the unit's container.
  Object,
  /// The container alone.
  Container,
  /// The host's view of the source, preprocessed.
  Preprocessed,
};

struct SourceJob {
  std::string path;
  Language language = Language::Cuda;
  SourceOutput output = SourceOutput::Object;
  /// In Clang's spelling, for host and device code alike: -I, -D, -std=, -include, -W.
  std::vector<std::string> flags;
  /// In Clang's spelling, for host code alone: -O, -g, -fopenmp, -march, -fPIC.
  std::vector<std::string> hostFlags;
  uint32_t warpSize = 32;
  uint32_t cudaArch = 800;
  bool fastMath = false;
  bool flushDenormals = false;
  bool fuseMultiplyAdd = true;
  bool relocatable = false;
  bool colourDiagnostics = false;
  /// Whether a HIP source needs CUDA's macros too, as Thrust and CUB do.
  bool usesCudaLibraries = false;
  /// Files that are on no disk, by their paths. The source may be one.
  std::map<std::string, std::string> files;
};

/// Device variables with this and 0, 1, 2... for names hold the addresses of what a run-time
/// compilation wants the symbols of.
constexpr const char *nameExpressionPrefix = "__crosslane_name_";

struct SourceBuild {
  bool succeeded = false;
  std::string output;
  /// Errors and warnings, ready to print.
  std::string diagnostics;
  /// Every file that was read, system headers included.
  std::vector<std::string> dependencies;
  /// Every path that was looked for and not found: a file put there could change the output.
  std::vector<std::string> absentPaths;
  /// Those symbols, for a container alone.
  std::vector<std::string> loweredNames;
};

struct Listing {
  /// Empty on success.
  std::string error;
  std::string text;
};

} // namespace crosslane
