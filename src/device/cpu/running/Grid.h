#pragma once

#include "compiler/CpuAbi.h"
#include "compiler/WatchAbi.h"
#include "device/cpu/loader/Image.h"
#include "device/cpu/pool/Dispenser.h"
#include "runtime/Launch.h"

namespace crosslane::cpu {

class CpuKernel;
class FaultLatch;

/// One variant of a kernel, ready to run.
struct KernelCode {
  KernelCode(std::string object, const Image::Resolver &resolve);

  Image image;
  abi::BlockEntry entry;
  abi::KernelDescriptor descriptor;
  Pace pace;
  /// Of a watched kernel.
  std::shared_ptr<const watch::Table> sites;
  const void *const *variables = nullptr;
};

/// What runs a launch's full blocks, and its partial ones.
struct GridCode {
  KernelCode &full;
  KernelCode &partial;
  bool swapsAxes = false;
  /// For the blocks that a watcher samples.
  KernelCode *counted = nullptr;
};

/// All that the blocks of one launch have in common.
struct Grid {
  const CpuKernel &kernel;
  GridCode code;
  /// Its arguments are on the boundary abi::memoryAlignment.
  Launch launch;
  /// Where a block's fault goes.
  FaultLatch &fault;
};

} // namespace crosslane::cpu
