// What the runtime and device code agree on about launches from kernels. A kernel only writes its
// requests down, and the runtime carries them out when it has ended. Built programs depend on this.
#pragma once

#include <vector_types.h>

#define __CROSSLANE_LAUNCH_QUEUE "__crosslane_launch_queue"

namespace __crosslane {

/// The module's variable of that name.
struct __launch_queue {
  char *__requests;
  /// In bytes. The second may outgrow the first.
  unsigned long long __capacity, __used;
};

/// Its parameters follow it.
struct __request {
  enum { __nothing, __launch, __copy, __fill };

  /// With the parameters; a multiple of this structure's own size.
  unsigned __bytes;
  unsigned __kind;
  unsigned long long __kernel;
  uint3 __grid, __block;
  unsigned __shared_bytes;
  unsigned __is_tail;
  unsigned long long __reserved[2];
};

/// The parameters of a copy or a fill.
struct __transfer {
  void *__to;
  const void *__from;
  unsigned long long __bytes;
  int __value;
};

} // namespace __crosslane
