#pragma once

#include "compiler/TensixAbi.h"
#include "device/cpu/loader/Image.h"
#include "device/tensix/Kernel.h"

#include <array>

namespace crosslane::tensix {

/// The code of one RISC, loaded. Findings point into it, so it is never unloaded.
struct Program {
  /// Throws InvalidImage.
  Program(std::string object, std::string path);

  cpu::Image image;
  void (*const entry)();
  const std::span<const Site> sites;
  /// Of the kernel's source.
  const std::string path;
};

class Kernel {
public:
  /// Null for those that it does not run on.
  std::array<const Program *, processorCount> programs{};
  ComputeSettings compute;
};

/// "NCRISC", "UNPACK"
std::string_view nameOf(Processor processor);

} // namespace crosslane::tensix
