#pragma once

#include "device/tensix/Kernel.h"

namespace crosslane::tensix {

/// The unpackers, the matrix and vector units, DST and the packer of one Tensix, for one launch.
class Coprocessor {
public:
  Coprocessor(const Model &model, const ComputeSettings &settings)
      : model(model), settings(settings) {}

  const Model &model;
  const ComputeSettings settings;
};

} // namespace crosslane::tensix
