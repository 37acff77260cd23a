#include "rig.h"

struct Pair {
  uint32_t first, second;
};

uint32_t counter = 10;
uint32_t *const counterAgain = &counter;
uint32_t table[100];
volatile Pair *const fixed = (volatile Pair *)0x40000;
const uint32_t built = get_common_arg_val<uint32_t>(0);

// READER, WRITER and COMPUTE each have their own variables, on every core.
void kernel_main() {
  static int calls = 0;
  ASSERT(++calls == 1 && ++counter == 11 && *counterAgain == 11 && table[core()]++ == 0);
  ASSERT(built == 7 && get_named_compile_time_arg_val("answer") == 42);
  static_assert(get_compile_time_arg_val(0) == 2 && get_tile_size(16) == pageBytes);

  uint32_t local = 5;
  volatile uint32_t address = (uint32_t)&local;
  ASSERT(*(uint32_t *)address == 5);
  address = reinterpret_cast<uint32_t>(&counter);
  ASSERT(*(uint32_t *)address == 11);
  volatile int zero = 0;
  ASSERT(7 / zero == -1 && 7 % zero == 7);
#if READER
  fixed->second = core();
  ASSERT((uintptr_t)&fixed->second == 0x40004 && *words(0x40004) == core());
#endif
}
