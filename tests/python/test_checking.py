import enum
from pathlib import Path

import crosslane
import numpy as np
import pytest

SOURCE = """__global__ void fill(int *out, int value) {
  out[threadIdx.x] = value;
}
__global__ void race(int *out) {
  __shared__ int one;
  one = threadIdx.x;
  out[threadIdx.x] = one;
}"""


def test_a_clean_launch_gives_its_results():
    out = np.zeros(4, np.int32)
    with crosslane.check() as findings:
        crosslane.compile(SOURCE).fill[1, 4](out, -7)
    assert list(out) == [-7] * 4
    assert findings == []


def test_it_takes_the_arguments_that_a_plain_launch_does():
    out = np.zeros(1, np.int32)

    class Tensor:
        def __dlpack__(self, **options):
            return out.__dlpack__(**options)

        def __dlpack_device__(self):
            return out.__dlpack_device__()

    with crosslane.check():
        crosslane.compile(SOURCE).fill[1, 1](Tensor(), enum.IntEnum("Level", {"HIGH": 5}).HIGH)
    assert out[0] == 5


@pytest.mark.parametrize("text", ['#include "fill.h"\n', '#define NAME "fill.h"\n#include NAME\n'])
def test_a_text_finds_its_headers_in_the_working_directory(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    Path("fill.h").write_text(SOURCE)
    out = np.zeros(1, np.int32)
    with crosslane.check():
        crosslane.compile(text, language="cuda").fill[1, 1](out, 3)
    assert out[0] == 3


def test_an_overrun_raises_and_harms_nothing():
    whole = np.zeros(8, np.int32)
    with pytest.raises(crosslane.CheckError, match=r"source\.cu:2:"), crosslane.check():
        crosslane.compile(SOURCE).fill[1, 5](whole[:4], 1)
    assert not whole[4:].any()


def test_a_race_raises_unless_it_is_ignored():
    race, out = crosslane.compile(SOURCE).race[1, 64], np.zeros(64, np.int32)
    with pytest.raises(crosslane.CheckError) as raised, crosslane.check():
        race(out)
    assert {each["kind"] for each in raised.value.findings} == {"race"}
    with crosslane.check(ignore=["race"]):
        race(out)
