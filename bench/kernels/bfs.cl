// One level of a breadth-first search. Vertices not yet reached have the level -1.
__kernel void visit(__global const int *starts, __global const int *neighbours,
                    __global int *levels, int level, int vertices) {
  int v = get_global_id(0);
  if (v < vertices && levels[v] == level) {
    for (int e = starts[v]; e < starts[v + 1]; e++) {
      int u = neighbours[e];
      if (levels[u] < 0)
        levels[u] = level + 1;
    }
  }
}
