#!/usr/bin/env python3
"""The model is the ground truth, so it is itself tried on kernels whose faults are plain to see."""

import unittest

from model import judge
from truth import OUT_OF_BOUNDS, RACE, UNINITIALIZED, Truth


def truth_of(*lines: str, blocks: int = 1, clear: str = "cudaMemset(out, 0, 256);") -> Truth:
    start = ["__global__ void k() {", "__shared__ unsigned tile[64];", "int t = threadIdx.x;"]
    host = f"out = allocate(64); {clear} k<<<{blocks}, 64>>>(out);"
    return judge("\n".join([*start, *lines, "}", host]))


class Model(unittest.TestCase):
    def test_a_barrier_orders_a_block(self) -> None:
        truth = truth_of("tile[t] = t;", "__syncthreads();", "out[t] = tile[63 - t];")
        self.assertEqual(truth, Truth(result=f"{sum(range(64))}\n"))

    def test_a_barrier_does_not_order_two_blocks(self) -> None:
        truth = truth_of("out[t] += 1;", "__syncthreads();", blocks=2)
        self.assertEqual((truth.faults, truth.mild), ({RACE}, set()))

    def test_a_warp_barrier_orders_only_its_warp(self) -> None:
        for partner, faults in (("t ^ 1", set()), ("t ^ 32", {RACE})):
            truth = truth_of("tile[t] = t;", "__syncwarp();", f"out[t] = tile[{partner}];")
            self.assertEqual(truth.faults, faults)

    def test_races_in_a_warp_and_writes_of_one_value_are_mild(self) -> None:
        for line in ("out[t] = out[t ^ 1];", "out[0] = 7;"):
            self.assertEqual(truth_of(line).mild, {RACE})

    def test_atomics_race_only_with_plain_accesses(self) -> None:
        self.assertEqual(truth_of("atomicAdd(&out[0], 1);"), Truth(result="64\n"))
        self.assertEqual(truth_of("atomicAdd(&out[0], 1);", "tile[t] = out[0];").faults, {RACE})

    def test_both_ends_of_an_array_are_bounds(self) -> None:
        for index in ("t - 1", "t + 1"):
            self.assertEqual(truth_of(f"tile[{index}] = 0;").faults, {OUT_OF_BOUNDS})

    def test_an_unset_value_is_a_fault_only_if_it_is_used(self) -> None:
        self.assertEqual(truth_of("unsigned v = tile[t] + 1;").faults, set())
        for use in (["out[t] = v;"], ["out[v] = 0;"], ["if (v > 0) {", "}"]):
            self.assertEqual(truth_of("unsigned v = tile[t] + 1;", *use).faults, {UNINITIALIZED})

    def test_an_element_that_is_left_unset_for_the_host_is_mild(self) -> None:
        self.assertEqual(truth_of("out[t] = 1;", clear="").faults, set())
        self.assertEqual(truth_of(clear="").mild, {UNINITIALIZED})


if __name__ == "__main__":
    unittest.main()
