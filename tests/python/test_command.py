"""The wheel's `crosslane`, and `crosslane launch`."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SOURCE = """__global__ void saxpy(float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += a * x[i * STRIDE];
}"""
LAUNCH = ["launch", "k.cu", "saxpy", "--grid", "2", "--block", "32"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("k.cu").write_text("#ifndef STRIDE\n#define STRIDE 1\n#endif\n" + SOURCE)
    np.save("x.npy", np.arange(64, dtype=np.float32).reshape(8, 8))


def command(*words):
    program = Path(sys.executable).parent / "crosslane"
    return subprocess.run([program, *words], capture_output=True, text=True, check=False)


def test_it_builds_and_runs_programs():
    Path("main.cu").write_text("""#include <cstdio>
        __global__ void k() { printf("from a wheel"); }
        int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }""")
    assert command("run", "main.cu").stdout == "from a wheel"
    assert command("exec", "nvcc", "main.cu", "-lcublas").returncode == 0


def test_arrays_come_from_files_and_go_to_them():
    assert command(*LAUNCH, "-2", "x.npy", "zeros:2x32:y.npy").returncode == 0
    assert command(*LAUNCH, "y=y.npy:out put.npy", "a=0.5", "x.npy").returncode == 0
    assert np.array_equal(np.load("out put.npy"), -1.5 * np.arange(64).reshape(2, 32))
    assert np.load("y.npy")[0, 1] == -2


def test_the_checker_knows_each_arrays_length():
    run = command(*LAUNCH, "--check", "1", "x.npy", "zeros:63")
    assert run.returncode != 0
    assert "k.cu:6:" in run.stderr


def test_the_profiler_saves_the_result_once():
    np.save("y.npy", np.ones(64, np.float32))
    np.save("x.npy", np.ones(64 * 64, np.float32))
    run = command(*LAUNCH, "--profile", "-DSTRIDE=64", "1", "x.npy", "y.npy:y.npy")
    assert "k.cu:6" in run.stderr
    assert list(np.load("y.npy")) == [2] * 64


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["1", "x.npy"], "needs a value for 'y'"),
        (["1", "x.npy", "x.npy", "2"], "no parameter left"),
        (["b=1", "x.npy", "x.npy"], "no parameter 'b'"),
        (["one", "x.npy", "x.npy"], "cannot take 'one'"),
        (["1", "absent.npy", "x.npy"], "absent.npy"),
        (["1", "doubles.npy", "x.npy:y.npy"], "not an array of float64"),
        (["1", "columns.npy", "x.npy:y.npy"], "Fortran"),
        (["1", "cut.npy", "x.npy:y.npy"], "not as long"),
        (["1", "text.npy", "x.npy:y.npy"], "not a .npy file"),
        (["1", "x.npy", "zeros:99999999x99999999"], "does not fit"),
        (["1", "x.npy", "zeros:64:nowhere/y.npy"], "cannot write"),
    ],
)
def test_bad_input_is_named(arguments, message):
    np.save("doubles.npy", np.ones(64))
    np.save("columns.npy", np.load("x.npy").T)
    Path("cut.npy").write_bytes(Path("x.npy").read_bytes()[:-4])
    Path("text.npy").write_text("1, 2, 3, 4, 5, 6")
    run = command(*LAUNCH, *arguments)
    assert run.returncode != 0
    assert message in run.stderr
    assert not Path("y.npy").exists()


def test_a_notebook_cell_is_a_whole_program():
    cell = """%%crosslane -- word
#include <cstdio>
__global__ void k() { printf("a cell and a "); }
int main(int, char **argv) { k<<<1, 1>>>(); cudaDeviceSynchronize(); puts(argv[1]); }"""
    script = f"import crosslane; get_ipython().run_cell({cell!r})"
    shell = [sys.executable, "-m", "IPython", "--ipython-dir=.", "--no-term-title", "-c", script]
    assert "a cell and a word" in subprocess.check_output(shell, text=True)
