// Between a short vector of fields for each lane, and a vector across the lanes for each field.
#pragma once

#include "backend/cpu/WideValues.h"

namespace crosslane {

Values fieldsOfLanes(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> lanes);

Values lanesOfFields(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> fields);

/// Whether those two beat the shuffles that LLVM finds for a vector of all the lanes' fields.
bool transposesInQuads(const llvm::Type *fields);

} // namespace crosslane
