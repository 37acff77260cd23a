"""Writes faultless CUDA programs, in the part of the language that model.py runs.

A kernel is a chain of common idioms. Each takes the thread's value `v`, and mixes its result in.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from textwrap import dedent, indent


@dataclass
class Program:
    random: Random
    threads: int
    blocks: int
    # The number of elements in each buffer, by name.
    buffers: dict[str, int] = field(default_factory=dict)
    cleared: list[str] = field(default_factory=list)

    def add_buffer(self, stem: str, count: int, *, is_cleared: bool) -> str:
        name = f"{stem}{len(self.buffers)}"
        self.buffers[name] = count
        if is_cleared:
            self.cleared.append(name)
        return name

    def element_type(self) -> str:
        return self.random.choice(["unsigned", "unsigned", "unsigned short", "unsigned char"])

    def partner(self) -> str:
        """Another thread of the block, near or far."""
        step, bit = self.random.choice([1, 7, 32]), self.random.choice([1, 4, 16])
        last = self.threads - 1
        return self.random.choice([f"{last} - t", f"(t + {step}) % {self.threads}", f"t ^ {bit}"])


def exchange(program: Program) -> str:
    return f"""
    __shared__ {program.element_type()} tile[{program.threads}];
    for (int trip = 0; trip < {program.random.randint(1, 3)}; trip += 1) {{
      tile[t] = v;
      __syncthreads();
      v = v * 3 + tile[{program.partner()}];
      __syncthreads();
    }}"""


def exchange_in_global_memory(program: Program) -> str:
    scratch = program.add_buffer("scratch", program.threads * program.blocks, is_cleared=False)
    return f"""
    {scratch}[i] = v;
    __syncthreads();
    v += {scratch}[i - t + ({program.partner()})];"""


def stencil(program: Program) -> str:
    radius, threads = program.random.randint(1, 4), program.threads
    return f"""
    __shared__ {program.element_type()} window[{threads + 2 * radius}];
    window[t + {radius}] = v;
    if (t < {radius}) {{
      window[t] = in[(i + n - {radius}) % n];
      window[t + {threads + radius}] = in[(i + {threads}) % n];
    }}
    __syncthreads();
    unsigned sum = 0;
    for (int k = 0; k <= {2 * radius}; k += 1) {{
      sum = sum * 5 + window[t + k];
    }}
    v ^= sum;"""


def tiled_product(program: Program) -> str:
    width = program.random.choice([4, 8])
    return f"""
    __shared__ unsigned tile[{width}];
    unsigned sum = 0;
    for (int first = 0; first < {2 * width}; first += {width}) {{
      if (t < {width}) {{
        tile[t] = in[first + t];
      }}
      __syncthreads();
      for (int k = 0; k < {width}; k += 1) {{
        sum += tile[k] * (v + k);
      }}
      __syncthreads();
    }}
    v += sum;"""


def tree_reduction(program: Program) -> str:
    total = program.add_buffer("total", 1, is_cleared=True)
    return f"""
    __shared__ unsigned partial[{program.threads}];
    partial[t] = v;
    __syncthreads();
    for (int s = {1 << (program.threads - 1).bit_length() - 1}; s > 0; s >>= 1) {{
      if (t < min(s, {program.threads} - s)) {{
        partial[t] += partial[t + s];
      }}
      __syncthreads();
    }}
    if (t == 0) {{
      atomicAdd(&{total}[0], partial[0]);
    }}"""


def warp_reduction(program: Program) -> str:
    return f"""
    __shared__ unsigned lanes[{program.threads}];
    int lane = t % 32;
    lanes[t] = v;
    __syncwarp();
    for (int s = 16; s > 0; s >>= 1) {{
      if (lane < s) {{
        lanes[t] += lanes[t + s];
      }}
      __syncwarp();
    }}
    v += lanes[t - lane];"""


def scan(program: Program) -> str:
    return f"""
    __shared__ {program.element_type()} sums[{program.threads}];
    sums[t] = v;
    __syncthreads();
    for (int step = 1; step < {program.threads}; step *= 2) {{
      unsigned before = 0;
      if (t >= step) {{
        before = sums[t - step];
      }}
      __syncthreads();
      sums[t] += before;
      __syncthreads();
    }}
    v += sums[t];"""


def histogram(program: Program) -> str:
    bins = program.random.choice([8, 40, 150])
    counts = program.add_buffer("counts", bins, is_cleared=True)
    return f"""
    __shared__ unsigned bins[{bins}];
    for (int b = t; b < {bins}; b += {program.threads}) {{
      bins[b] = 0;
    }}
    __syncthreads();
    atomicAdd(&bins[v % {bins}], 1);
    __syncthreads();
    for (int b = t; b < {bins}; b += {program.threads}) {{
      atomicAdd(&{counts}[b], bins[b]);
    }}"""


def maximum(program: Program) -> str:
    groups = program.random.choice([1, 3])
    return f"""
    __shared__ unsigned largest[{groups}];
    if (t < {groups}) {{
      largest[t] = 0;
    }}
    __syncthreads();
    atomicMax(&largest[t % {groups}], v);
    __syncthreads();
    v += largest[t % {groups}];"""


def compaction(program: Program) -> str:
    count = program.add_buffer("count", 1, is_cleared=True)
    kept = program.add_buffer("kept", program.threads * program.blocks, is_cleared=True)
    return f"""
    if (v % {program.random.choice([3, 7, 29])} == 1) {{
      unsigned slot = atomicAdd(&{count}[0], 1);
      {kept}[slot] = v;
    }}"""


def private_table(program: Program) -> str:
    size = program.random.choice([3, 8, 13])
    return f"""
    {program.element_type()} table[{size}];
    table[0] = v;
    for (int k = 1; k < {size}; k += 1) {{
      table[k] = table[k - 1] * 7u + in[(i + k) % n];
    }}
    v += table[{program.random.choice([f"v % {size}", f"t % {size}", str(size - 1)])}];"""


def private_counters(program: Program) -> str:
    size = program.random.choice([2, 4, 6])
    return f"""
    unsigned tally[{size}];
    for (int k = 0; k < {size}; k += 1) {{
      tally[k] = 0;
    }}
    for (int k = i; k < n; k += {program.threads}) {{
      tally[in[k] % {size}] += 1;
    }}
    for (int k = 0; k < {size}; k += 1) {{
      v = v * 3 + tally[k];
    }}"""


IDIOMS: list[Callable[[Program], str]] = [
    exchange,
    exchange_in_global_memory,
    stencil,
    tiled_product,
    tree_reduction,
    warp_reduction,
    scan,
    histogram,
    maximum,
    compaction,
    private_table,
    private_counters,
]

FRAME = """\
#include "harness.cuh"

__global__ void generated({parameters}) {{
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  int n = {count};
  unsigned v = 1;
  if (i < n) {{
    v = in[i];
  }}
{idioms}
  if (i < n) {{
    out[i] = v;
  }}
}}

int main() {{
{host}
}}
"""


def host_code(program: Program) -> list[str]:
    buffers = program.buffers
    return [
        *(f"unsigned *{name} = allocate({count});" for name, count in buffers.items()),
        f"fill<{buffers['in']}>(in);",
        *(f"cudaMemset({name}, 0, {4 * buffers[name]});" for name in program.cleared),
        f"generated<<<{program.blocks}, {program.threads}>>>({', '.join(buffers)});",
        *(f"finish<{count}>({name});" for name, count in buffers.items()),
    ]


def generate(seed: str) -> str:
    random = Random(seed)
    program = Program(random, random.choice([32, 64, 96, 128]), random.randint(1, 3))
    count = program.threads * program.blocks - random.choice([0, 1, 13])
    program.buffers = {"in": count, "out": count}
    idioms = [
        f"{{ // {idiom.__name__.replace('_', ' ')}{indent(dedent(idiom(program)), '  ')}\n}}"
        for idiom in random.sample(IDIOMS, random.randint(2, 4))
    ]
    return FRAME.format(
        parameters=", ".join(f"unsigned *{name}" for name in program.buffers),
        count=count,
        idioms=indent("\n".join(idioms), "  "),
        host=indent("\n".join(host_code(program)), "  "),
    )
