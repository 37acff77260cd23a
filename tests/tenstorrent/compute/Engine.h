#pragma once

#include "LoneCore.h"
#include "Reference.h"
#include "device/tensix/compute/Formats.h"

#include <gmock/gmock.h>

namespace crosslane::tensix {

using reference::bfloat16;
using reference::Matrix;
using reference::matrixOf;
using reference::randomMatrix;
using tt::DataFormat;

Tile tileOf(const Matrix &matrix);
Matrix valuesOf(const Tile &tile);

/// Each value may be off by `relative` of itself, and by `absolute`.
testing::AssertionResult agree(const Matrix &got, const Matrix &wanted, double relative = 0,
                               double absolute = 0);

/// Runs the body of a compute kernel, which writes to CB 16.
class Engine : public testing::Test, protected LoneCore {
protected:
  void give(uint32_t buffer, const std::vector<Matrix> &tiles,
            DataFormat format = DataFormat::Float16_b);
  /// The body may use ROUND(operations), which runs them and packs DST's tile 0.
  void run(const std::string &body, DataFormat output = DataFormat::Float16_b,
           const std::string &functions = "");
  [[nodiscard]] Matrix result(uint32_t tile = 0) const;

  ComputeSettings &settings = source.compute;
  const Matrix a = randomMatrix(1);
  const Matrix b = randomMatrix(2);
};

} // namespace crosslane::tensix
