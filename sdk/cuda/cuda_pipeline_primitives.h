// Copies into shared memory that a thread waits for later. Here each is done at once.
#pragma once

#include "cuda_runtime.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
__CROSSLANE_DEVICE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __bytes,
                                                size_t __zeros = 0) {
  __builtin_memcpy(__builtin_assume_aligned(__to, 4), __builtin_assume_aligned(__from, 4),
                   __bytes - __zeros);
  __builtin_memset((char *)__to + __bytes - __zeros, 0, __zeros);
}
__CROSSLANE_DEVICE void __pipeline_commit() {}
__CROSSLANE_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
