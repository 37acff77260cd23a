// A Metal library, `.air` or `.metallib`, is one relocatable container. Its signature lists the
// kernels under their host names, and the function constants. No device loads it: each pipeline is
// a container of its own, made of one kernel and the constants' values.
#pragma once

#include "compiler/SourceJobs.h"

#include <map>
#include <optional>

namespace crosslane {

struct MetalSourceJob {
  std::string path;
  /// For a source that is on no disk. `path` is then what messages call it.
  std::optional<std::string> text;
  /// Any of Clang's -D, -U, -I, -W, -w and -include, each with its value in the same word or the
  /// next.
  std::vector<std::string> arguments;
  /// As __METAL_VERSION__.
  uint32_t version = 320;
  bool fastMath = true;
  bool onlyPreprocesses = false;
};

struct MetalPipelineJob {
  std::string_view library;
  std::string kernel;
  /// The bytes of each function constant that is given, by its index. Each has the constant's size.
  std::map<uint32_t, std::string> constants;
};

} // namespace crosslane
