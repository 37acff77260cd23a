#pragma once

#include "cli/building/Languages.h"
#include "cli/system/Words.h"
#include "compiler/MetalJobs.h"

namespace crosslane::cli {

/// A file, or a linker flag whose place among the files matters.
struct Input {
  enum class Kind : uint8_t { File, LinkerFlag };

  std::string text;
  Kind kind = Kind::File;
  /// Overrides what the file's suffix and text say.
  std::optional<Language> language;
};

struct MncoreFile {
  enum class Kind : uint8_t { Source, Binary, Vsm };

  std::string path;
  Kind kind = Kind::Source;
  /// As a source's text shows them.
  Words entries;
};

/// What a command line asks to have built. `crosslane` and the drivers fill one in.
struct BuildRequest {
  Personality personality = Personality::Crosslane;
  std::vector<Input> inputs;
  /// Sources of OpenCL kernels. A host program reads these itself, as it runs.
  Words kernelFiles;
  /// For those, as clBuildProgram takes them.
  std::string openClOptions;
  /// Metal's sources and libraries.
  Words shaderFiles;
  /// For those sources.
  MetalSourceJob shaderSettings;
  Words swiftFiles;
  std::vector<MncoreFile> mncoreFiles;
  /// The settings that every source shares.
  SourceJob common;
  /// The value of `-std=`. It applies to the sources of its own language.
  std::string standard;
  Words architectures;
  /// HIP's. When unset, the architectures decide.
  std::optional<uint32_t> warpSize;
  bool openMp = false;
  /// The C++ compiler driver that links, or its folder; empty for the system's.
  std::string linker;
};

/// Whether the request names any file but those of OpenCL, Metal and MN-Core kernels.
bool hasHostFiles(const BuildRequest &request);

/// A request with every choice made.
struct BuildPlan {
  std::vector<SourceJob> jobs;
  /// The linker's arguments, in order. An empty one stands for the next job's object.
  Words linkArguments;
  std::string linker;
  bool usesLibrary = false;
  bool usesOpenCl = false;
  DeviceTypes deviceTypes;
  /// The files of OpenCL kernels that the sources name in strings.
  Words namedKernelFiles;
  bool usesMetal = false;
  MetalUse metal;
  MetaliumUse metalium;
  MnclUse mncl;
};

/// A name for the file that no tool takes for an option or a response file.
std::string asOperand(const std::string &file);

/// Throws Failure for a file that cannot be read, or is not text as compilers take it.
std::string readSource(const std::string &file);

/// Throws Failure for an input that is missing, or is nothing that we can build.
BuildPlan planBuild(const BuildRequest &request);

} // namespace crosslane::cli
