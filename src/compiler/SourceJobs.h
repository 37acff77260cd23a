#pragma once

#include <cstdint>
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
};

struct SourceBuild {
  bool succeeded = false;
  std::string output;
  /// Errors and warnings, ready to print.
  std::string diagnostics;
  /// Every file that was read, system headers included.
  std::vector<std::string> dependencies;
  /// Every path that was looked for and not found: a file put there could change the output.
  std::vector<std::string> absentPaths;
};

struct Listing {
  /// Empty on success.
  std::string error;
  std::string text;
};

} // namespace crosslane
