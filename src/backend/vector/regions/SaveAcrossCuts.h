#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace crosslane {

/// Leaves no value alive across a cut but those of the entry block, which holds only what any
/// region can compute again. The others go through slots, which are returned, and through local
/// variables for the caller to promote.
///
/// Each cut is the branch of a block to the one in which its threads resume.
std::vector<llvm::GlobalVariable *> saveAcrossCuts(llvm::Function &function,
                                                   llvm::ArrayRef<llvm::BranchInst *> cuts);

} // namespace crosslane
