kernel void pastTheLocalArgument(global int *data, local int *scratch) {
  scratch[get_local_id(0) + 1] = 0; // error: out-of-bounds
}

kernel void subBuffer(global int *data, local int *scratch, global int *unset, global int *part) {
  if (get_global_id(0) != 0)
    return;
  data[0] = part[32]; // error: out-of-bounds
  part[0] = 1;        // error: api-misuse
}

kernel void vectorPastTheEnd(global int *data) {
  if (get_global_id(0) == 0)
    vstore4((int4)(0), 0, data + 125); // error: out-of-bounds
}

kernel void misaligned(global int *data) {
  if (get_global_id(0) == 0)
    *(global int4 *)(data + 1) = 0; // error: misaligned
}

kernel void unsetBuffer(global int *data, local int *scratch, global int *unset) {
  data[get_global_id(0)] = unset[0]; // error: uninitialized
}

kernel void unsetComponent(global int *data) {
  int4 parts;
  parts.xyz = 1;
  data[get_global_id(0)] = parts.x + parts.z;
  data[get_global_id(0)] += parts.w; // error: uninitialized
}

kernel void barrierNamesTheWrongSpace(global int *data, local int *scratch) {
  scratch[get_local_id(0)] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  data[get_global_id(0)] = scratch[get_local_id(0) ^ 1]; // error: race
}

kernel void returnsBeforeABarrier(global int *data) {
  if (get_local_id(0) == 3)
    return;
  barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
}

kernel void scopeIsTooNarrow(global atomic_int *data) {
  atomic_fetch_add_explicit(data, 1, memory_order_relaxed, memory_scope_work_group); // error: race
}

kernel void copyOvertakesAStore(global int *data, local int *scratch) {
  scratch[get_local_id(0)] = 1000;
  event_t copy = async_work_group_copy(scratch, data, 64, 0); // error: race
  wait_group_events(1, &copy);
}

kernel void copiesDiffer(global int *data, local int *scratch) {
  const int count = get_local_id(0) == 63 ? 1 : 32;
  event_t copy = async_work_group_copy(scratch, data, count, 0); // error: barrier-divergence
  wait_group_events(1, &copy);
}

kernel void copyIsNotAwaited(global int *data, local int *scratch) {
  async_work_group_copy(scratch, data, 64, 0); // error: api-misuse
}

// None of the rest is wrong.
kernel void awaitedCopies(global int *data, local int *scratch, global int *unset) {
  const int first = get_group_id(0) * 64;
  event_t copy = async_work_group_copy(scratch, data + first, 32, 0);
  async_work_group_copy(scratch + 32, data + first + 32, 32, copy);
  wait_group_events(1, &copy);
  unset[get_global_id(0)] = scratch[63 - get_local_id(0)];
}

kernel void collectives(global int *data, local int *scratch, global int *unset) {
  const int own = data[get_global_id(0)];
  unset[get_global_id(0)] = work_group_reduce_add(own) + work_group_scan_exclusive_max(own) +
                            sub_group_reduce_min(own) + work_group_broadcast(own, 3);
}

kernel void releaseAndAcquire(global atomic_int *data, local int *scratch, global int *unset) {
  if (get_global_id(0) == 64) {
    unset[0] = 5;
    atomic_store_explicit(data, 1, memory_order_release, memory_scope_device);
  }
  if (get_global_id(0) == 0) {
    while (atomic_load_explicit(data, memory_order_acquire, memory_scope_device) == 0) {
    }
    unset[1] = unset[0];
  }
}
