#pragma once

#include "device/tensix/Kernel.h"
#include "device/tensix/compute/MatrixUnit.h"
#include "device/tensix/compute/Packer.h"
#include "device/tensix/compute/Unpacker.h"
#include "device/tensix/compute/VectorUnit.h"

namespace crosslane::tensix {

/// The unpackers, the matrix and vector units, DST and the packer of one Tensix, for one launch.
///
///   L1 -> Unpacker -> Sources -> MatrixUnit -> Dst -> Packer -> L1
///          UNPACK                  MATH        ^ v     PACK
///                                           VectorUnit
///
/// The registers are left uninitialised, so those that a kernel never uses cost no memory.
class Coprocessor {
public:
  explicit Coprocessor(const ComputeSettings &settings) : settings(settings) {}

  const ComputeSettings settings;
  Sources sources;
  Dst dst{settings};
  Unpacker unpacker{settings, sources};
  MatrixUnit matrixUnit{settings, sources, dst};
  VectorUnit vectorUnit{dst};
  Packer packer{settings, dst};
};

} // namespace crosslane::tensix
