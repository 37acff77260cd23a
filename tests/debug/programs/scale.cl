kernel void scale(global int *data, local int *scratch, int factor) {
  local int first[2];
  int id = get_global_id(0); // first
  scratch[get_local_id(0)] = id * factor;
  if (get_local_id(0) < 2)
    first[get_local_id(0)] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[id] = scratch[3 - get_local_id(0)] + first[1]; // last
}
