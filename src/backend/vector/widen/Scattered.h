// Loads and stores whose lanes may be anywhere.
#pragma once

#include "backend/vector/widen/Gang.h"

namespace crosslane {

/// Code that seldom runs should be short rather than quick.
enum class Frequency : uint8_t { Seldom, Always };

llvm::Value *gather(Gang &gang, llvm::LoadInst &load, Frequency frequency);
void scatter(Gang &gang, llvm::StoreInst &store, Frequency frequency);

} // namespace crosslane
