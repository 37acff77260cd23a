// Describes variables that no front end defines, for a debugger.
#pragma once

#include <llvm/IR/DIBuilder.h>

namespace crosslane {

/// The type of `threadIdx` and its kin: three unsigned words named x, y and z.
llvm::DIType *describeCoordinates(llvm::DIBuilder &builder);

/// Adds a variable to the source's outermost scope, in place of any of that name.
llvm::DIGlobalVariableExpression *describeVariable(llvm::DICompileUnit &source,
                                                   llvm::StringRef name, llvm::DIType *type,
                                                   llvm::ArrayRef<uint64_t> location);

} // namespace crosslane
