"""Times what a program pays besides its kernels: launching them and building them."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from contenders import Contender
from contest import Contest, Measurement
from programs import SOURCES
from tables import print_table, ratio_column, time_column

SMALL_KERNELS = 5
LARGE_KERNEL_STAGES = [16, 64, 256]

# A large kernel repeats these in turn, with its position for k.
STAGES = [
    "x = x * 0.5f + data[(i + {k}) % n];",
    "if (x > {k}.0f) y += sqrt(x); else y -= data[{k} % n];",
    "for (int j = 0; j < (i + {k}) % 4; j++) y = y * 0.25f + x;",
    "tile[t] = y; barrier(CLK_LOCAL_MEM_FENCE); x += tile[t ^ 1]; barrier(CLK_LOCAL_MEM_FENCE);",
]


def small_kernel(seed: int) -> str:
    return f"""__kernel void probe(__global float *data, int n) {{
  int i = get_global_id(0);
  if (i < n)
    data[i] = data[i] * {seed + 2}.0f + sqrt((float)i);
}}
"""


def large_kernel(stages: int) -> str:
    body = "\n  ".join(STAGES[k % len(STAGES)].format(k=k) for k in range(stages))
    return f"""__kernel void probe(__global float *data, int n) {{
  __local float tile[64];
  int i = get_global_id(0), t = get_local_id(0);
  float x = i, y = 0.0f;
  {body}
  data[i] = x + y;
}}
"""


def written(contest: Contest, name: str, source: str) -> Path:
    file = contest.scratch / f"{name}.cl"
    file.write_text(source)
    return file


def compare(
    contest: Contest, measure: Measurement, rows: Mapping[str, str], unit: str, per_second: float
) -> None:
    contest.take_turns([(platform, measure) for platform in contest.running_platforms])
    columns = [time_column(contest, name, per_second) for name in contest.platform_names]
    print_table(unit, rows, [*columns, ratio_column(contest, is_summarised=False)])


def compare_launches(contest: Contest) -> None:
    def measure(platform: Contender) -> dict[str, float]:
        return platform.ask_worker(["opencl-launch", SOURCES / "gpu/empty.cl"], contest.threads)[0]

    rows = {"waited": "empty launch and clFinish", "queued": "empty launch, back to back"}
    compare(contest, measure, rows, "microseconds", 1e6)


def compare_builds(contest: Contest) -> None:
    small = [written(contest, f"small-{i}", small_kernel(i)) for i in range(1 + SMALL_KERNELS)]
    large = {
        f"{stages} stages": written(contest, f"large-{stages}", large_kernel(stages))
        for stages in LARGE_KERNEL_STAGES
    }

    def measure(platform: Contender) -> dict[str, float]:
        cache = tempfile.mkdtemp(dir=contest.scratch)
        fresh = platform.with_variables(
            CROSSLANE_CACHE_DIR=cache, POCL_CACHE_DIR=cache, XDG_CACHE_HOME=cache
        )

        def build(*files: Path) -> list[float]:
            return [
                each["seconds"] for each in fresh.ask_worker(["build", *files], contest.threads)
            ]

        cold = build(*small, *large.values())
        cached = build(*small)
        return {
            "first build": cold[0],
            "further build": median(cold[1 : len(small)]),
            "first cached build": cached[0],
            "further cached build": median(cached[1:]),
            **dict(zip(large, cold[len(small) :], strict=True)),
        }

    rows = {
        "first build": "first small kernel, cold",
        "further build": "further small kernel, cold",
        "first cached build": "first small kernel, later process",
        "further cached build": "further small kernel, later process",
        **{key: f"kernel of {key}, cold" for key in large},
    }
    compare(contest, measure, rows, "milliseconds to build and launch", 1e3)
