#include "tools/findings/Hook.h"

extern "C" [[gnu::noinline]] void crosslaneFinding(const char *logLine) {
  // Or the optimiser would drop the call, or its argument.
  asm volatile("" : : "r"(logLine) : "memory");
}
