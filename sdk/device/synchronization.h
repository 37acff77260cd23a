// Block barriers and memory fences. __syncthreads itself is Clang's built-in.
#pragma once

#include "operations.h"
#include "qualifiers.h"

__CROSSLANE_DEVICE int __syncthreads_count(int __predicate) {
  return __crosslane_barrier_count(__predicate != 0);
}
__CROSSLANE_DEVICE int __syncthreads_and(int __predicate) {
  return __crosslane_barrier_count(__predicate == 0) == 0;
}
__CROSSLANE_DEVICE int __syncthreads_or(int __predicate) {
  return __crosslane_barrier_count(__predicate != 0) != 0;
}

__CROSSLANE_DEVICE void __threadfence_block() {
  __CROSSLANE_SCOPED(__MEMORY_SCOPE_WRKGRP,
                     __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP));
}
__CROSSLANE_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__CROSSLANE_DEVICE void __threadfence_system() {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM);
}
