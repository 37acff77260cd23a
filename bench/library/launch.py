"""Prints the seconds that one launch takes, as launch.cc does."""

import sys
import timeit
from pathlib import Path

import crosslane
import numpy as np

LAUNCHES = 2000

module = crosslane.compile(Path(sys.argv[1]))
x, y, z = (np.full(32, value, np.float32) for value in (1, 2, 0))
print(min(timeit.repeat(lambda: module.add[1, 32](x, y, z), number=LAUNCHES, repeat=20)) / LAUNCHES)
sys.exit(0 if z[-1] == 3 else 1)
