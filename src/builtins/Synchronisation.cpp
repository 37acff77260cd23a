// Barriers and fences. Each orders all address spaces, and a hint says which its flags name.

#include "builtins/MemoryModel.h"
#include "builtins/Threads.h"

namespace crosslane::builtins {
namespace {

/// A barrier orders only what its own threads see.
void fenceUnless(bool isOwnScope) {
  if (!isOwnScope)
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

} // namespace

void barrier(uint flags) {
  // CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE have the same bits.
  hint(crosslane::Hint::BarrierSpaces, flags & (crosslane::HintedShared | crosslane::HintedGlobal));
  blockBarrier();
}

void work_group_barrier(uint flags) { barrier(flags); }
void work_group_barrier(uint flags, memory_scope scope) {
  fenceUnless(scope == memory_scope::WorkGroup);
  barrier(flags);
  fenceUnless(scope == memory_scope::WorkGroup);
}

void sub_group_barrier(uint /*flags*/) { warpSync(wholeWarp); }
void sub_group_barrier(uint /*flags*/, memory_scope scope) {
  fenceUnless(scope == memory_scope::SubGroup);
  warpSync(wholeWarp);
  fenceUnless(scope == memory_scope::SubGroup);
}

// Programs older than scopes use these between work-groups too.
void mem_fence(uint /*flags*/) { __atomic_thread_fence(__ATOMIC_ACQ_REL); }
void read_mem_fence(uint /*flags*/) { __atomic_thread_fence(__ATOMIC_ACQUIRE); }
void write_mem_fence(uint /*flags*/) { __atomic_thread_fence(__ATOMIC_RELEASE); }

void atomic_work_item_fence(uint /*flags*/, memory_order order, memory_scope scope) {
  const Scoped scoped(scope);
  __atomic_thread_fence(order);
}

} // namespace crosslane::builtins
