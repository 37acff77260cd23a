// What `mnclc` writes: a container of the dialect "mncl", with one kernel, whose VSM text is in the
// place of bitcode.
#pragma once

#include "ir/Container.h"

namespace crosslane {

constexpr std::string_view mnclDialect = "mncl";

struct MnclBinary {
  KernelSignature kernel;
  /// Points into the bytes that it was read from.
  std::string_view vsm;
};

std::string writeMnclBinary(const MnclBinary &binary);

/// Throws ContainerError.
MnclBinary readMnclBinary(std::string_view bytes);

} // namespace crosslane
