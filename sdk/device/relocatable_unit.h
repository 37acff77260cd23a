// Read before the host pass of a relocatable unit. Clang registers a unit only if it has a kernel
// or a variable, yet one with nothing but device functions must reach the runtime too.
#pragma once
#pragma clang system_header

static __attribute__((device, used)) char __crosslane_relocatable_unit;
