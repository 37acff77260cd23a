// The PEs' units. Each reads its sources and fills a bus, and writes none of the PEs' memories.
#pragma once

#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// It gives flags too. `immediate` stands in for the operation's own.
void runAlu(const AluOperation &alu, Word immediate, const L1b &l1b, unsigned l1bIndex, Bus &out);
void toBlockFloats(const AluOperation &alu, const View &in, Bus &out);
/// `msl` or `msr`.
void passToNeighbour(AluCode code, const View &in, Bus &out);

/// These need BoardFloatMode.
void runVectorUnit(const MauOperation &mau, const L1b &l1b, Bus &out);
void runMatrixUnit(const MauOperation &mau, const L1b &l1b, Bus &out);
/// From the result of either.
void addSignFlags(const MauOperation &mau, Bus &bus);

void writeMatrix(const MatrixAccess &rows, const View &values, Matrix &matrix);
void readMatrix(const MatrixAccess &columns, const Matrix &matrix, Bus &out);

} // namespace crosslane::mncore
