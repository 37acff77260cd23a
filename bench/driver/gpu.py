"""Times kernels, copies and launches on an NVIDIA GPU, beside nvcc's and NVIDIA's OpenCL."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import metal
from contenders import CROSSLANE, CUDA, METAL, Contender, opencl_contender
from contest import Contest, quotient
from kernels import built_twin, source_of, twin_sources
from programs import CLI, NVCC, SOURCES, WORKER, Command, ProgramError, output_of
from tables import MAXIMUM, MINIMUM, Column, print_table, time_column

THEIR_CUDA = Contender("nvcc")
THEIR_OPENCL = opencl_contender("nvidia-opencl", "libnvidia-opencl.so.1")
APIS = {
    THEIR_CUDA: "cuda",
    CUDA: "cuda",
    CROSSLANE: "opencl",
    METAL: "metal",
    THEIR_OPENCL: "opencl",
}

# A job grows by one of these, until it is so long that the launch hardly shows.
SCALES = (1, 4, 16)
LONG_SECONDS = 100e-6
COPIES = {
    "pinned-in": "pinned, to the GPU",
    "pinned-out": "pinned, from it",
    "pageable-in": "pageable, to the GPU",
    "pageable-out": "pageable, from it",
}


def vendor_nvcc() -> Path:
    found = shutil.which("nvcc")
    if not found or Path(found).resolve() == NVCC.resolve():
        raise ProgramError("the section gpu needs NVIDIA's nvcc on the PATH")
    return Path(found).resolve()


def built_by_nvcc(contest: Contest, name: str, sources: Command) -> Path:
    library = contest.scratch / "nvcc" / f"{name}.so"
    library.parent.mkdir(exist_ok=True)
    nvcc = vendor_nvcc()
    shared = [
        "-shared",
        "-Xcompiler=-fPIC",
        "-cudart=shared",
        "-Xlinker=-Bsymbolic",  # A kernel may have the name of one of the C library's functions.
        f"-Xlinker=-rpath={nvcc.parents[1]}/lib64",
    ]
    visible = "-device-entity-has-hidden-visibility=false"
    output_of([nvcc, "-O3", "-arch=native", *shared, visible, *sources, "-o", library])
    return library


def build_kernel(contest: Contest, contender: Contender, name: str) -> Path:
    if contender == THEIR_CUDA:
        return built_by_nvcc(contest, name, twin_sources(name))
    if APIS[contender] == "opencl":
        return source_of(name)
    return (metal.built_library if contender == METAL else built_twin)(contest, name)


def build_empty(contest: Contest, contender: Contender) -> Path:
    source = SOURCES / "gpu/empty"
    if contender == THEIR_CUDA:
        return built_by_nvcc(contest, "empty", [source.with_suffix(".cu")])
    if APIS[contender] == "opencl":
        return source.with_suffix(".cl")
    given, made = (".metal", ".metallib") if contender == METAL else (".cu", ".so")
    library = contest.scratch / f"empty{made}"
    output_of([CLI, "build", source.with_suffix(given), "-o", library])
    return library


def working_contenders() -> list[Contender]:
    vendor_nvcc()
    print(output_of([WORKER, "describe"], CROSSLANE.environment).strip())
    try:
        print(output_of([WORKER, "describe"], THEIR_OPENCL.environment).strip())
    except ProgramError as error:
        print(f"Skipped {THEIR_OPENCL.name}: {str(error).splitlines()[-1]}")
        return [each for each in APIS if each != THEIR_OPENCL]
    return list(APIS)


def over(contest: Contest, ours: Contender, theirs: Contender) -> Callable[[str], float | None]:
    return lambda key: quotient(contest.time(ours.name, key), contest.time(theirs.name, key))


def compare_kernels(
    contest: Contest, contenders: Sequence[Contender], names: Sequence[str]
) -> None:
    pairs = [(each, n) for each in contenders for n in names if each != METAL or n in metal.NAMES]
    with ThreadPoolExecutor(contest.threads) as pool:
        files = dict(
            zip(pairs, pool.map(lambda pair: build_kernel(contest, *pair), pairs), strict=True)
        )

    def measure(scale: int, group: Sequence[str], contender: Contender) -> dict[str, float]:
        own = [name for name in group if (contender, name) in files]
        arguments: Command = [
            APIS[contender],
            "--scale",
            str(scale),
            *(files[contender, name] for name in own),
        ]
        results = contender.ask_worker(arguments, contest.threads) if own else []
        return {name: result["seconds"] for name, result in zip(own, results, strict=True)}

    scales = {
        name: next((scale for scale in SCALES if seconds * scale >= LONG_SECONDS), SCALES[-1])
        for name, seconds in measure(1, names, THEIR_CUDA).items()
    }
    contest.take_turns(
        [
            (each, partial(measure, scale, [name for name in names if scales[name] == scale]))
            for scale in SCALES
            for each in contenders
        ]
    )
    ratios = [
        ("CUDA", CUDA, THEIR_CUDA),
        ("OpenCL", CROSSLANE, THEIR_CUDA),
        ("Metal", METAL, THEIR_CUDA),
        ("OpenCL/NVIDIA's", CROSSLANE, THEIR_OPENCL),
    ]
    columns = [Column("scale", scales.get, ".0f"), time_column(contest, THEIR_CUDA.name, 1e6)]
    columns += [
        Column(
            title, over(contest, ours, theirs), ".2f", True, f"our time over that of {theirs.name}"
        )
        for title, ours, theirs in ratios
    ]
    print_table("microseconds", {name: name for name in names}, columns, MAXIMUM)


def compare_overheads(contest: Contest, contenders: Sequence[Contender]) -> None:
    files = {each: build_empty(contest, each) for each in contenders}

    def measure(mode: str, contender: Contender) -> dict[str, float]:
        [result] = contender.ask_worker(
            [f"{APIS[contender]}-{mode}", files[contender]], contest.threads
        )
        return result

    def gigabytes(key: str) -> float | None:
        return quotient(1e-9, contest.time(THEIR_CUDA.name, key))

    contest.take_turns(
        [(each, partial(measure, mode)) for mode in ("copy", "launch") for each in contenders]
    )
    shares = [
        Column(each.name, over(contest, THEIR_CUDA, each), ".2f", True) for each in contenders[1:]
    ]
    print_table(
        "share of the CUDA runtime's rate",
        COPIES,
        [Column("its GB/s", gigabytes), *shares],
        MINIMUM,
    )
    launches = {"waited": "launch and wait", "queued": "launch, queued"}
    print_table(
        "microseconds", launches, [time_column(contest, each.name, 1e6) for each in contenders]
    )


def compare(contest: Contest, names: Sequence[str]) -> None:
    on_gpu = Contest(contest.threads, contest.rounds, contest.scratch)
    os.environ["CROSSLANE_DEVICE"] = "nvidia"
    try:
        contenders = working_contenders()
        compare_kernels(on_gpu, contenders, names)
        compare_overheads(on_gpu, contenders)
    finally:
        os.environ["CROSSLANE_DEVICE"] = "cpu"
    contest.crosslane_failed |= on_gpu.crosslane_failed
