import threading
import time

import crosslane
import numpy as np
import pytest

SOURCE = """
struct Body { int id; float mass; };
__global__ void saxpy(float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += a * x[i];
}
__global__ void address(const float *x, unsigned long long *out) { *out = (unsigned long long)x; }
__global__ void place(int *grid) { grid[blockIdx.y * blockDim.x + threadIdx.x] = blockIdx.y; }
__global__ void weigh(Body *bodies) { bodies[threadIdx.x].mass = bodies[threadIdx.x].id * 2; }
__global__ void await(volatile int *flags) { flags[0] = 1; while (!flags[1]) {} }
__global__ void wild(long long address) { *(int *)address = 1; }
__global__ void trap() { __trap(); }
template <typename T> __global__ void negate(T *data) { data[threadIdx.x] = -data[threadIdx.x]; }
"""


@pytest.fixture(scope="module")
def module():
    return crosslane.compile(SOURCE)


def floats(count=8):
    return np.ones(count, np.float32)


def test_a_launch_reads_like_a_call(module):
    y = floats(64)
    module.saxpy[2, 32](2.0, np.arange(64, dtype=np.float32), y)
    module.saxpy[2, 32](np.float32(1), y, y)
    assert list(y) == [2 + 4 * i for i in range(64)]


def test_sizes_have_up_to_three_dimensions(module):
    grid = np.zeros((3, 2), np.int32)
    module.place[(1, 3), 2](grid)
    assert grid.tolist() == [[0, 0], [1, 1], [2, 2]]


def test_the_cpu_sees_the_array_itself(module):
    x, out = floats()[1:], np.zeros(1, np.uint64)
    module.address.on("cpu")[1, 1](x, out)
    assert out[0] == x.ctypes.data


def test_any_dlpack_tensor_passes(module):
    class Tensor:
        def __init__(self, array):
            self.array = array

        def __dlpack__(self, **options):
            return self.array.__dlpack__(**options)

        def __dlpack_device__(self):
            return self.array.__dlpack_device__()

    y = floats()
    module.saxpy[1, 8](2, Tensor(floats()), Tensor(y))
    assert list(y) == [3] * 8


def test_structured_arrays_pass(module):
    bodies = np.array([(1, 0), (4, 0)], [("id", "i4"), ("mass", "f4")])
    module.weigh[1, 2](bodies)
    assert list(bodies["mass"]) == [2, 8]


def test_templates_are_instantiated_on_request(module):
    data = np.array([1, -2], np.int16)
    module["negate<short>"][1, 2](data)
    assert list(data) == [-1, 2]


def test_other_threads_run_during_a_launch(module):
    flags = np.zeros(2, np.int32)
    launch = threading.Thread(target=module["await"].on("cpu")[1, 1], args=[flags])
    launch.start()
    while not flags[0]:
        time.sleep(0.001)
    assert launch.is_alive()
    flags[1] = 1
    launch.join()


def test_a_queue_keeps_its_arrays(module):
    queue, y = crosslane.Queue(), floats()
    for _ in range(50):
        module.saxpy.on(queue)[1, 8](1, floats(), y)
    queue.wait()
    assert list(y) == [51] * 8


def read_only():
    array = floats()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, floats()), "takes 3 arguments"),
        ((1, None, floats(), 1), "takes 3 arguments"),
        (("1", floats(), floats()), "'a' .* is a str"),
        ((floats(), floats(), floats()), "'a' .* takes one float32"),
        ((1 << 70, floats(), floats()), "'a' .* 64 bits"),
        ((np.longdouble(1), floats(), floats()), "'a' .* is a .*longdouble"),
        ((1, [1.0], floats()), "'x' .* is a list"),
        ((1, None, floats()), "'x' .* is a NoneType"),
        ((1, np.ones(8), floats()), "'x' .* not an array of float64"),
        ((1, np.ones(8, ">f4"), floats()), "'x'"),
        ((1, np.ones(8, object), floats()), "'x'"),
        ((1, np.ones(4, np.complex64), floats()), "'x'"),
        ((1, floats(), floats(16)[::2]), "'y' .* not contiguous"),
        ((1, floats(), floats().reshape(2, 4).T), "'y' .* not contiguous"),
        ((1, floats(), read_only()), "'y' .* read-only"),
    ],
)
def test_a_wrong_argument_is_named(module, arguments, message):
    with pytest.raises(crosslane.ArgumentError, match=message):
        module.saxpy[1, 8](*arguments)


@pytest.mark.parametrize("grid", [8, (0, 8), (1, 1.5), ((1, 1, 1, 1), 8), (1, 8, -1), (1, 5000)])
def test_a_wrong_size_is_refused(module, grid):
    with pytest.raises(crosslane.ArgumentError):
        module.saxpy[grid](1, floats(), floats())


def test_a_read_only_array_is_a_good_input(module):
    y = floats()
    module.saxpy[1, 8](1, read_only(), y)
    assert list(y) == [2] * 8


def test_the_interpreter_survives_faults(module):
    with pytest.raises(crosslane.KernelError):
        module.trap.on("cpu")[1, 1]()
    with pytest.raises(crosslane.KernelError):
        module.wild.on("cpu")[1, 1](8)
    assert not hasattr(module, "absent")


def test_files_are_read_as_they_are_saved(tmp_path):
    file = tmp_path / "my kernel é.cl"
    (tmp_path / "value.h").write_text("#define VALUE (BASE + 1)")
    text = '// 日本語\r\n#include "value.h"\r\nkernel void k(global int *p) { *p = VALUE; }\r\n'
    file.write_bytes(b"\xef\xbb\xbf" + text.encode("shift_jis"))
    out = np.zeros(1, np.int32)
    crosslane.compile(file, defines={"BASE": 41}).k[1, 1](out)
    assert out[0] == 42
    file.write_bytes("oops // 日本語".encode("shift_jis"))
    with pytest.raises(crosslane.CompileError, match="oops"):
        crosslane.compile(file)


def test_mncore_kernels_take_no_size():
    module = crosslane.compile("""#include "mncl/device/mncore2.h"
        NO_MANGLING void scale(f32 by, DRAM f32 *x) {
          f32x4x2 part;
          __builtin_scatter(x, NUM_PE * sizeof part, &part, sizeof part);
          part *= by;
          __builtin_gather(&part, sizeof part, x, NUM_PE * sizeof part);
        }""")
    x = np.arange(32768, dtype=np.float32)
    module.scale(2, x)
    assert np.array_equal(x, 2 * np.arange(32768))
    with pytest.raises(crosslane.ArgumentError, match="no launch size"):
        module.scale[1, 1](2, x)
