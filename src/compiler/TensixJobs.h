#pragma once

#include "compiler/SourceJobs.h"

#include <optional>

namespace crosslane {

/// The build of a kernel for one RISC. Its output is an object, as TensixAbi.h describes.
struct TensixJob {
  std::string path;
  /// For a source that is on no disk. `path` is then what messages call it.
  std::optional<std::string> text;
  /// Clang's -D and -I.
  std::vector<std::string> arguments;
  /// As InstructionSet::llvmCpu.
  std::string processor;
  /// Whether it tells the runtime of each access to memory.
  bool isChecked = false;
  /// Whether it is left unoptimised, with full debug information.
  bool isDebugged = false;
};

} // namespace crosslane
