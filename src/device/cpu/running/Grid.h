#pragma once

#include "compiler/CpuAbi.h"
#include "device/cpu/loader/Image.h"
#include "device/cpu/pool/Dispenser.h"
#include "runtime/DeviceTraits.h"

namespace crosslane::cpu {

class CpuKernel;

/// One variant of a kernel, ready to run.
struct KernelCode {
  KernelCode(std::string object, const Image::Resolver &resolve);

  Image image;
  abi::BlockEntry entry;
  abi::KernelDescriptor descriptor;
  Pace pace;
};

/// All that the blocks of one launch have in common.
struct Grid {
  const CpuKernel &kernel;
  const KernelCode &code;
  Dimensions size;
  Dimensions blockSize;
  size_t dynamicSharedBytes;
  /// On the boundary abi::memoryAlignment.
  const std::byte *arguments;
};

} // namespace crosslane::cpu
