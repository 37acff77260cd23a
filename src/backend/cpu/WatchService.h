// The call of the service `watch`, which vector and scalar code share.
#pragma once

#include "backend/Kernel.h"

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Hands an event to the watcher. Each operand is a vector with a lane for each of the warp's, a
/// scalar for all of them, or poison if the event has none. Gives the address of the exchange.
llvm::Value *callWatcher(llvm::IRBuilderBase &builder, llvm::Value *site, llvm::Value *firstThread,
                         llvm::Value *lanes, llvm::ArrayRef<llvm::Value *> operands);

/// One lane's results, as Op::Watch gives them.
llvm::Value *loadResults(llvm::IRBuilderBase &builder, llvm::Value *exchange, llvm::Value *lane);
/// The address of the lanes of one result.
llvm::Value *resultsIn(llvm::IRBuilderBase &builder, llvm::Value *exchange, unsigned index);

/// Lowers the events that are left in scalar code.
void lowerWatches(Kernel &kernel);

} // namespace crosslane
