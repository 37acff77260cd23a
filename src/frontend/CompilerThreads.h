// Clang recurses as deep as the source nests, so it runs on threads with very large stacks.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace crosslane {

/// A stack's size where address space is plentiful. Pages are taken only as they are touched.
constexpr size_t fullStackBytes = size_t{512} << 20;

/// Runs the tasks at once, and waits for them. If one cannot be given a thread, neither it nor any
/// later one runs, so a task may wait only for earlier ones.
llvm::Error runOnCompilerThreads(llvm::ArrayRef<llvm::function_ref<void()>> tasks);

/// Of the calling thread, which must be one of those: the full size, or less by a power of two.
size_t compilerStackBytes();

} // namespace crosslane
