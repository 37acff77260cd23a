// How many steps each number takes to reach 1. Neighbours differ widely.
__kernel void collatz(__global uint *lengths, uint n) {
  size_t i = get_global_id(0);
  if (i >= n)
    return;
  ulong x = i + 1;
  uint steps = 0;
  while (x != 1) {
    if (x % 2 == 0)
      x /= 2;
    else
      x = 3 * x + 1;
    steps++;
  }
  lengths[i] = steps;
}
